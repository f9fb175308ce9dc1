<?xml version="1.0" encoding="UTF-8"?>
<!-- RSS 0.94, the draft that became 2.0: ids and authors, but no namespaces. -->
<xsl:stylesheet version="1.0"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:atom="http://www.w3.org/2005/Atom"
    exclude-result-prefixes="atom">
  <xsl:import href="rss093.xml.xsl"/>

  <xsl:variable name="version" select="'0.94'"/>

  <xsl:template match="atom:id"><xsl:call-template name="guid"/></xsl:template>

  <xsl:template match="atom:author">
    <xsl:if test="atom:email and not(preceding-sibling::*[1]/self::atom:author)">
      <author><xsl:call-template name="mailbox"/></author>
    </xsl:if>
  </xsl:template>
</xsl:stylesheet>
