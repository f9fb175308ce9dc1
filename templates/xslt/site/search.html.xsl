<?xml version="1.0" encoding="UTF-8"?>
<!-- search/index.html: the form that assets/search.js fills with results. -->
<xsl:stylesheet version="1.0" xmlns="http://www.w3.org/1999/xhtml"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:sw="urn:schwag:v1" exclude-result-prefixes="sw">

  <xsl:import href="../lib/page.xsl"/>
  <xsl:import href="../lib/custom.xsl"/>

  <xsl:template name="title">Search <xsl:value-of select="$context/@site-title"/></xsl:template>
  <xsl:template name="heading"><h1>Search</h1></xsl:template>

  <!-- The page has a larger box of its own. -->
  <xsl:template name="search-box"/>

  <xsl:template name="page-assets">
    <link rel="stylesheet" href="{$root}assets/lists.css"/>
    <script src="{$root}assets/search-text.js" defer="defer"/>
    <script src="{$root}assets/search-index.js" defer="defer"/>
    <script src="{$root}assets/search.js" defer="defer"/>
  </xsl:template>

  <xsl:template match="sw:search" mode="main">
    <form id="search-form" role="search" action="index.html" data-timezone="{$context/@timezone}">
      <input id="q" type="search" name="q" aria-label="Words to find" placeholder="Title, text, author or tag"/>
      <button class="button">Search</button>
      <label id="search-scope" hidden="hidden">
        <input id="in" type="checkbox" name="in" value=""/> Only in <bdi id="search-scope-name"/>
      </label>
    </form>
    <noscript>
      <div class="notice">
        <p>Search runs in your browser and needs JavaScript. Without it, every entry can still be reached through the archives.</p>
      </div>
    </noscript>
    <p id="search-status" class="summary" role="status"/>
    <ol id="search-results" class="results"/>
    <button id="search-more" class="button" type="button" hidden="hidden">More results</button>
  </xsl:template>
</xsl:stylesheet>
