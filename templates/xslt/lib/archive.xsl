<?xml version="1.0" encoding="UTF-8"?>
<!-- What all archive pages share. -->
<xsl:stylesheet version="1.0" xmlns="http://www.w3.org/1999/xhtml"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:sw="urn:schwag:v1" exclude-result-prefixes="sw">

  <xsl:template name="title">Archive of <xsl:value-of select="$context/sw:node/@title"/></xsl:template>

  <xsl:template name="heading">
    <xsl:call-template name="node-heading"><xsl:with-param name="tab" select="'archive'"/></xsl:call-template>
  </xsl:template>
</xsl:stylesheet>
