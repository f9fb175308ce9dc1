<?xml version="1.0" encoding="UTF-8"?>
<!-- Atom 0.3: mostly Atom 1.0 under other names, with Dublin Core for tags. -->
<xsl:stylesheet version="1.0"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns="http://purl.org/atom/ns#"
    xmlns:dc="http://purl.org/dc/elements/1.1/"
    xmlns:atom="http://www.w3.org/2005/Atom"
    exclude-result-prefixes="atom">
  <xsl:include href="../lib/extensions.xsl"/>
  <xsl:output encoding="UTF-8"/>

  <xsl:template match="/atom:feed">
    <feed version="0.3"><xsl:apply-templates select="@xml:lang | node()"/></feed>
  </xsl:template>

  <xsl:template match="@xml:lang"><xsl:copy/></xsl:template>

  <xsl:template match="atom:entry | atom:id | atom:title | atom:author | atom:contributor | atom:name | atom:email">
    <xsl:element name="{local-name()}"><xsl:apply-templates select="@xml:lang | node()"/></xsl:element>
  </xsl:template>

  <xsl:template match="atom:subtitle"><tagline><xsl:apply-templates/></tagline></xsl:template>
  <xsl:template match="atom:published"><issued><xsl:apply-templates/></issued></xsl:template>
  <xsl:template match="atom:uri"><url><xsl:apply-templates/></url></xsl:template>
  <xsl:template match="atom:feed/atom:rights"><copyright><xsl:apply-templates/></copyright></xsl:template>
  <xsl:template match="atom:rights"><dc:rights><xsl:apply-templates/></dc:rights></xsl:template>
  <xsl:template match="atom:category"><dc:subject><xsl:value-of select="@term"/></dc:subject></xsl:template>

  <!-- An entry must have both dates. -->
  <xsl:template match="atom:updated">
    <xsl:if test="parent::atom:entry[not(atom:published)]"><issued><xsl:apply-templates/></issued></xsl:if>
    <modified><xsl:apply-templates/></modified>
  </xsl:template>

  <!-- There is one author; the others contribute. -->
  <xsl:template match="atom:author[position() > 1]">
    <contributor><xsl:apply-templates/></contributor>
  </xsl:template>

  <!-- A link must have a type. -->
  <xsl:template match="atom:link">
    <link rel="{@rel}" type="text/html">
      <xsl:if test="@rel = 'enclosure'"><xsl:attribute name="type">application/octet-stream</xsl:attribute></xsl:if>
      <xsl:copy-of select="@type | @href | @title | @length"/>
    </link>
  </xsl:template>

  <xsl:template match="atom:summary | atom:content">
    <xsl:element name="{local-name()}">
      <xsl:attribute name="type">text/html</xsl:attribute>
      <xsl:attribute name="mode">escaped</xsl:attribute>
      <xsl:apply-templates/>
    </xsl:element>
  </xsl:template>

  <xsl:template match="atom:*"/>

  <xsl:template match="*"><xsl:call-template name="extension"/></xsl:template>
</xsl:stylesheet>
