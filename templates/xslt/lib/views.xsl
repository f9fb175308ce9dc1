<?xml version="1.0" encoding="UTF-8"?>
<!-- Links to the node's other files: for feed readers in the head (mode
     "discovery"), and for people beside the page (mode "label"). -->
<xsl:stylesheet version="1.0" xmlns="http://www.w3.org/1999/xhtml"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:sw="urn:schwag:v1" exclude-result-prefixes="sw">

  <xsl:template match="sw:view" mode="discovery">
    <xsl:choose>
      <xsl:when test="@name = 'atom.xml'"><link rel="alternate" type="application/atom+xml" title="Atom" href="{@href}"/></xsl:when>
      <xsl:when test="@name = 'rss20.xml'"><link rel="alternate" type="application/rss+xml" title="RSS 2.0" href="{@href}"/></xsl:when>
      <xsl:when test="@name = 'rss10.xml'"><link rel="alternate" type="application/rdf+xml" title="RSS 1.0" href="{@href}"/></xsl:when>
      <xsl:when test="@name = 'rss091.xml'"><link rel="alternate" type="application/rss+xml" title="RSS 0.91" href="{@href}"/></xsl:when>
      <xsl:when test="@name = 'feed.json'"><link rel="alternate" type="application/feed+json" title="JSON Feed" href="{@href}"/></xsl:when>
      <xsl:when test="@name = 'index.opml'"><link rel="outline" type="text/x-opml" title="OPML" href="{@href}"/></xsl:when>
    </xsl:choose>
  </xsl:template>

  <!-- A view that you add is listed under its file name. -->
  <xsl:template match="sw:view" mode="label">
    <xsl:choose>
      <xsl:when test="@name = 'atom.xml'">Atom</xsl:when>
      <xsl:when test="@name = 'rss20.xml'">RSS 2.0</xsl:when>
      <xsl:when test="@name = 'rss10.xml'">RSS 1.0</xsl:when>
      <xsl:when test="@name = 'rss091.xml'">RSS 0.91</xsl:when>
      <xsl:when test="@name = 'feed.json'">JSON Feed</xsl:when>
      <xsl:when test="@name = 'index.opml'">OPML</xsl:when>
      <xsl:when test="@name = 'index.xbel'">XBEL</xsl:when>
      <xsl:otherwise><xsl:value-of select="@name"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template name="subscribe">
    <xsl:for-each select="$context/sw:views">
      <nav class="subscribe" aria-label="Subscribe">
        <h2>Subscribe</h2>
        <ul>
          <xsl:for-each select="*[not(contains('index.html sources.html recent.json', @name))]">
            <li><a href="{@href}"><xsl:apply-templates select="." mode="label"/></a></li>
          </xsl:for-each>
          <xsl:for-each select="../sw:node/@feed">
            <li><a class="away" href="{.}">Original feed</a></li>
          </xsl:for-each>
        </ul>
      </nav>
    </xsl:for-each>
  </xsl:template>
</xsl:stylesheet>
