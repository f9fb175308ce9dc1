<?xml version="1.0" encoding="UTF-8"?>
<!-- RSS 0.93 gives items a date and any number of enclosures. -->
<xsl:stylesheet version="1.0"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:atom="http://www.w3.org/2005/Atom"
    exclude-result-prefixes="atom">
  <xsl:import href="rss092.xml.xsl"/>

  <xsl:variable name="version" select="'0.93'"/>

  <xsl:template match="atom:published"><xsl:call-template name="pubDate"/></xsl:template>

  <xsl:template name="further-links">
    <xsl:for-each select="atom:link[@rel = 'enclosure']"><xsl:call-template name="enclosure"/></xsl:for-each>
  </xsl:template>
</xsl:stylesheet>
