<?xml version="1.0" encoding="UTF-8"?>
<!-- RSS 2.0. What it has no element for goes in Atom's or Dublin Core's. -->
<xsl:stylesheet version="1.0"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:atom="http://www.w3.org/2005/Atom"
    xmlns:content="http://purl.org/rss/1.0/modules/content/"
    xmlns:dc="http://purl.org/dc/elements/1.1/"
    xmlns:sw="urn:schwag:v1"
    exclude-result-prefixes="sw">
  <xsl:import href="../lib/rss.xsl"/>
  <xsl:include href="../lib/extensions.xsl"/>
  <xsl:output cdata-section-elements="description content:encoded"/>

  <!-- Podcast directories look for these declarations on the root. -->
  <xsl:template match="/atom:feed">
    <rss version="2.0"
        xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd"
        xmlns:media="http://search.yahoo.com/mrss/"
        xmlns:podcast="https://podcastindex.org/namespace/1.0">
      <channel>
        <xsl:call-template name="channel"/>
        <xsl:if test="@sw:url">
          <atom:link rel="self" type="application/rss+xml" href="{@sw:url}rss20.xml"/>
        </xsl:if>
        <xsl:for-each select="atom:author[not(atom:email)]"><xsl:call-template name="creator"/></xsl:for-each>
        <xsl:apply-templates select="atom:contributor | atom:category | *[not(self::atom:*)]"/>
        <xsl:call-template name="items"/>
      </channel>
    </rss>
  </xsl:template>

  <xsl:template match="atom:id"><xsl:call-template name="guid"/></xsl:template>

  <xsl:template match="atom:published"><xsl:call-template name="pubDate"/></xsl:template>

  <xsl:template match="atom:updated">
    <xsl:if test="not(. = ../atom:published)">
      <atom:updated><xsl:apply-templates/></atom:updated>
    </xsl:if>
  </xsl:template>

  <!-- An item has at most one author, who must have an address. -->
  <xsl:template match="atom:author">
    <xsl:choose>
      <xsl:when test="atom:email and not((preceding-sibling::*[1] | following-sibling::*[1])/self::atom:author)">
        <author><xsl:call-template name="mailbox"/></author>
      </xsl:when>
      <xsl:otherwise><xsl:call-template name="creator"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template name="creator">
    <dc:creator><xsl:value-of select="atom:name"/></dc:creator>
  </xsl:template>

  <xsl:template match="atom:contributor">
    <dc:contributor><xsl:value-of select="atom:name"/></dc:contributor>
  </xsl:template>

  <xsl:template match="atom:rights">
    <dc:rights><xsl:apply-templates/></dc:rights>
  </xsl:template>

  <!-- Many readers go wrong on a second enclosure, so it is an Atom link too. -->
  <xsl:template name="further-links">
    <xsl:variable name="file" select="atom:link[@rel = 'enclosure'][1]"/>
    <xsl:variable name="comments" select="atom:link[@rel = 'replies' and not(@type != 'text/html')][1]"/>
    <xsl:variable name="written" select="atom:link[@rel = 'alternate'][1] | $file | $comments"/>
    <xsl:for-each select="$file"><xsl:call-template name="enclosure"/></xsl:for-each>
    <xsl:for-each select="$comments"><comments><xsl:value-of select="@href"/></comments></xsl:for-each>
    <xsl:for-each select="atom:link[count(. | $written) > count($written)]">
      <atom:link><xsl:copy-of select="@*"/><xsl:apply-templates mode="extension"/></atom:link>
    </xsl:for-each>
  </xsl:template>

  <xsl:template match="atom:summary">
    <description><xsl:apply-templates/></description>
  </xsl:template>

  <xsl:template match="atom:content">
    <xsl:choose>
      <xsl:when test="../atom:summary"><content:encoded><xsl:apply-templates/></content:encoded></xsl:when>
      <xsl:otherwise><description><xsl:apply-templates/></description></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- RSS 2.0 allows any element that is in a namespace. -->
  <xsl:template name="other">
    <xsl:if test="namespace-uri()"><xsl:call-template name="extension"/></xsl:if>
  </xsl:template>
</xsl:stylesheet>
