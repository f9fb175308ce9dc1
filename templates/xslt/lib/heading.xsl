<?xml version="1.0" encoding="UTF-8"?>
<!-- The top of a node's pages: breadcrumbs, title, description and tabs. -->
<xsl:stylesheet version="1.0" xmlns="http://www.w3.org/1999/xhtml"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:a="http://www.w3.org/2005/Atom"
    xmlns:sw="urn:schwag:v1" exclude-result-prefixes="a sw">

  <xsl:template name="heading">
    <xsl:call-template name="node-heading"/>
  </xsl:template>

  <xsl:template name="node-heading">
    <!-- The tab to mark: "latest", "archive" or "sources". -->
    <xsl:param name="tab" select="'latest'"/>
    <xsl:for-each select="$context/sw:path[*]">
      <nav class="crumbs" aria-label="Breadcrumbs">
        <xsl:for-each select="*">
          <a href="{@href}"><xsl:value-of select="@title"/></a>
          <xsl:text> / </xsl:text>
        </xsl:for-each>
      </nav>
    </xsl:for-each>
    <h1><bdi><xsl:value-of select="$context/sw:node/@title"/></bdi></h1>
    <!-- A feed's subtitle is its description in the XBEL file, else its publisher's. -->
    <xsl:for-each select="a:feed/a:subtitle[. != ../a:title] | $context/sw:node[not(current()/a:feed)]/@description">
      <p class="description"><bdi><xsl:copy-of select="../@xml:lang"/><xsl:value-of select="."/></bdi></p>
    </xsl:for-each>
    <div class="bar">
      <nav class="tabs" aria-label="Views">
        <a href="{$context/sw:node/@href}">
          <xsl:if test="$tab = 'latest'"><xsl:attribute name="aria-current">true</xsl:attribute></xsl:if>
          <xsl:text>Latest</xsl:text>
        </a>
        <xsl:for-each select="$context/sw:pager/@archive">
          <a href="{.}">
            <xsl:if test="$tab = 'archive'"><xsl:attribute name="aria-current">true</xsl:attribute></xsl:if>
            <xsl:text>Archive</xsl:text>
          </a>
        </xsl:for-each>
        <xsl:for-each select="$context/sw:views/*[@name = 'sources.html']">
          <a href="{@href}">
            <xsl:if test="$tab = 'sources'"><xsl:attribute name="aria-current">true</xsl:attribute></xsl:if>
            <xsl:text>Sources</xsl:text>
          </a>
        </xsl:for-each>
        <xsl:for-each select="$context/sw:node/@site">
          <a class="away" href="{.}">Website</a>
        </xsl:for-each>
      </nav>
      <xsl:call-template name="toolbar"/>
    </div>
  </xsl:template>

  <!-- Buttons beside the tabs. -->
  <xsl:template name="toolbar"/>
</xsl:stylesheet>
