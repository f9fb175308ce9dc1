<?xml version="1.0" encoding="UTF-8"?>
<!-- The frame of every HTML page. A page imports this file and matches its
     document element in the mode "main"; it may also replace "title", "heading",
     "toolbar" and "page-assets". -->
<xsl:stylesheet version="1.0" xmlns="http://www.w3.org/1999/xhtml"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:sw="urn:schwag:v1" exclude-result-prefixes="sw">

  <xsl:import href="params.xsl"/>
  <xsl:import href="hooks.xsl"/>
  <xsl:import href="heading.xsl"/>
  <xsl:import href="sidebar.xsl"/>
  <xsl:import href="views.xsl"/>

  <!-- Only under an XHTML 1.0 doctype does libxml2 write <script></script>
       rather than <script/>, which would swallow a page served as text/html. -->
  <xsl:output method="xml" encoding="UTF-8" omit-xml-declaration="yes"
      doctype-public="-//W3C//DTD XHTML 1.0 Strict//EN"
      doctype-system="http://www.w3.org/TR/xhtml1/DTD/xhtml1-strict.dtd"/>

  <!-- Where this page is in the site. Every href in it is relative to the page. -->
  <xsl:variable name="context" select="document('schwag:context')/sw:context"/>
  <xsl:variable name="root" select="string($context/@root)"/>

  <xsl:template match="/">
    <html lang="en" data-root="{$root}" data-dir="{$context/sw:node/@dir}" data-scheme="{$color-scheme}">
      <xsl:for-each select="$context/@language">
        <xsl:attribute name="lang"><xsl:value-of select="."/></xsl:attribute>
      </xsl:for-each>
      <head><xsl:call-template name="head"/></head>
      <body>
        <div class="side">
          <xsl:call-template name="masthead"/>
          <xsl:call-template name="sidebar"/>
        </div>
        <main id="main">
          <header class="heading">
            <xsl:call-template name="heading"/>
            <xsl:call-template name="hook-header"/>
          </header>
          <xsl:apply-templates select="*" mode="main"/>
        </main>
        <xsl:call-template name="subscribe"/>
        <footer><xsl:call-template name="footer"/></footer>
      </body>
    </html>
  </xsl:template>

  <xsl:template name="head">
    <meta http-equiv="Content-Security-Policy" content="{$content-security-policy}"/>
    <meta name="referrer" content="no-referrer"/>
    <meta name="viewport" content="width=device-width, initial-scale=1"/>
    <title>
      <xsl:call-template name="title"/>
      <xsl:if test="$context/sw:node/@dir != ''"> – <xsl:value-of select="$context/@site-title"/></xsl:if>
    </title>
    <link rel="icon" type="image/svg+xml" href="{$root}assets/icon.svg"/>
    <link rel="stylesheet" href="{$root}assets/base.css"/>
    <link rel="stylesheet" href="{$root}assets/frame.css"/>
    <xsl:call-template name="page-assets"/>
    <link rel="stylesheet" href="{$root}assets/custom.css"/>
    <!-- Not deferred: it applies the reader's choices before the first paint. -->
    <script src="{$root}assets/state.js"/>
    <script src="{$root}assets/unread.js" defer="defer"/>
    <script src="{$root}assets/keys.js" defer="defer"/>
    <xsl:call-template name="discovery"/>
    <xsl:call-template name="hook-head"/>
  </xsl:template>

  <!-- The text of the title element, before the site's name. -->
  <xsl:template name="title">
    <xsl:value-of select="$context/sw:node/@title"/>
  </xsl:template>

  <!-- Style and script that only this kind of page needs. -->
  <xsl:template name="page-assets">
    <link rel="stylesheet" href="{$root}assets/lists.css"/>
  </xsl:template>

  <xsl:template name="footer">
    <xsl:call-template name="hook-footer"/>
    <xsl:if test="$footer-text != ''">
      <p><xsl:value-of select="$footer-text"/></p>
    </xsl:if>
    <p>
      <xsl:text>Posts belong to their authors. Times are in </xsl:text>
      <xsl:value-of select="$context/@timezone"/>
      <xsl:text>. Made with schwag. </xsl:text>
      <a href="{$root}status/index.html">Status</a>
    </p>
  </xsl:template>
</xsl:stylesheet>
