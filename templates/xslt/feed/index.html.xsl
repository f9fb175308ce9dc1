<?xml version="1.0" encoding="UTF-8"?>
<!-- index.html: the latest entries of a folder or a feed. -->
<xsl:stylesheet version="1.0" xmlns="http://www.w3.org/1999/xhtml"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:a="http://www.w3.org/2005/Atom"
    xmlns:sw="urn:schwag:v1" exclude-result-prefixes="a sw">

  <xsl:import href="../lib/page.xsl"/>
  <xsl:import href="../lib/entries.xsl"/>
  <xsl:import href="../lib/notices.xsl"/>
  <xsl:import href="../lib/custom.xsl"/>

  <xsl:template match="a:feed" mode="main">
    <xsl:apply-templates select="$context/sw:trouble"/>
    <xsl:if test="not(a:entry[1])"><xsl:call-template name="empty"/></xsl:if>
    <xsl:call-template name="entries"/>
  </xsl:template>
</xsl:stylesheet>
