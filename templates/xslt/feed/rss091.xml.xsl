<?xml version="1.0" encoding="UTF-8"?>
<!-- RSS 0.91 as UserLand specified it: 15 items of plain text, within its
     limits of length, and no extensions. -->
<xsl:stylesheet version="1.0"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:atom="http://www.w3.org/2005/Atom"
    xmlns:sw="urn:schwag:v1"
    exclude-result-prefixes="atom sw">
  <xsl:include href="../lib/rss-text.xsl"/>
  <xsl:output encoding="UTF-8"/>

  <xsl:template match="/atom:feed">
    <rss version="0.91">
      <channel>
        <xsl:apply-templates select="atom:title"/>
        <link><xsl:value-of select="$home"/></link>
        <description>
          <xsl:call-template name="plain">
            <xsl:with-param name="text" select="$tagline"/>
            <xsl:with-param name="max" select="500"/>
          </xsl:call-template>
        </description>
        <language>
          <xsl:value-of select="@xml:lang"/>
          <xsl:if test="not(@xml:lang)">und</xsl:if>
        </language>
        <xsl:for-each select="atom:rights"><copyright><xsl:call-template name="line"/></copyright></xsl:for-each>
        <xsl:for-each select="@sw:rfc822"><lastBuildDate><xsl:value-of select="."/></lastBuildDate></xsl:for-each>
        <xsl:if test="starts-with($picture, 'http') and string-length($picture) &lt;= 500">
          <image>
            <xsl:apply-templates select="atom:title"/>
            <url><xsl:value-of select="$picture"/></url>
            <link><xsl:value-of select="$home"/></link>
          </image>
        </xsl:if>
        <xsl:text>&#10;</xsl:text>
        <xsl:apply-templates select="atom:entry[position() &lt;= 15]"/>
      </channel>
    </rss>
  </xsl:template>

  <xsl:template match="atom:entry">
    <item>
      <xsl:apply-templates select="atom:title"/>
      <link><xsl:call-template name="web-link"/></link>
      <xsl:for-each select="@sw:excerpt"><description><xsl:call-template name="excerpt"/></description></xsl:for-each>
    </item>
    <xsl:text>&#10;</xsl:text>
  </xsl:template>

  <xsl:template match="atom:title">
    <title><xsl:call-template name="line"/></title>
  </xsl:template>

  <xsl:template name="line">
    <xsl:call-template name="plain"><xsl:with-param name="max" select="100"/></xsl:call-template>
  </xsl:template>
</xsl:stylesheet>
