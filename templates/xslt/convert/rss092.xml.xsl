<?xml version="1.0" encoding="UTF-8"?>
<!-- RSS 0.92: HTML descriptions, categories, a source and one enclosure. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:import href="../lib/rss.xsl"/>

  <xsl:variable name="version" select="'0.92'"/>

  <xsl:template match="/*">
    <rss version="{$version}">
      <channel>
        <xsl:call-template name="channel"/>
        <xsl:call-template name="items"/>
      </channel>
    </rss>
  </xsl:template>
</xsl:stylesheet>
