<?xml version="1.0" encoding="UTF-8"?>
<!-- RSS 0.90: 15 headlines, in ASCII with character references. -->
<xsl:stylesheet version="1.0"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns="http://my.netscape.com/rdf/simple/0.9/"
    xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    xmlns:atom="http://www.w3.org/2005/Atom"
    exclude-result-prefixes="atom">
  <xsl:include href="../lib/rss-text.xsl"/>
  <xsl:output encoding="US-ASCII"/>

  <xsl:template match="/atom:feed">
    <rdf:RDF>
      <channel>
        <xsl:apply-templates select="atom:title"/>
        <link><xsl:value-of select="$home"/></link>
        <description>
          <xsl:call-template name="plain">
            <xsl:with-param name="text" select="$tagline"/>
            <xsl:with-param name="max" select="500"/>
          </xsl:call-template>
        </description>
      </channel>
      <xsl:if test="starts-with($picture, 'http') and string-length($picture) &lt;= 500">
        <image>
          <xsl:apply-templates select="atom:title"/>
          <url><xsl:value-of select="$picture"/></url>
          <link><xsl:value-of select="$home"/></link>
        </image>
      </xsl:if>
      <xsl:text>&#10;</xsl:text>
      <xsl:for-each select="atom:entry[position() &lt;= 15]">
        <item>
          <xsl:apply-templates select="atom:title"/>
          <link><xsl:call-template name="web-link"/></link>
        </item>
        <xsl:text>&#10;</xsl:text>
      </xsl:for-each>
    </rdf:RDF>
  </xsl:template>

  <xsl:template match="atom:feed/atom:title">
    <title><xsl:call-template name="plain"><xsl:with-param name="max" select="40"/></xsl:call-template></title>
  </xsl:template>

  <xsl:template match="atom:title">
    <title><xsl:call-template name="plain"><xsl:with-param name="max" select="100"/></xsl:call-template></title>
  </xsl:template>
</xsl:stylesheet>
