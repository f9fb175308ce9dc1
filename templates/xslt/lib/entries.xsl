<?xml version="1.0" encoding="UTF-8"?>
<!-- A page of whole entries under day headings: what index.html and a feed's
     archive pages share. -->
<xsl:stylesheet version="1.0" xmlns="http://www.w3.org/1999/xhtml"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:a="http://www.w3.org/2005/Atom"
    xmlns:sw="urn:schwag:v1" exclude-result-prefixes="a sw">

  <xsl:import href="entry.xsl"/>
  <xsl:import href="pager.xsl"/>

  <xsl:template name="page-assets">
    <link rel="stylesheet" href="{$root}assets/entries.css"/>
    <link rel="stylesheet" href="{$root}assets/prose.css"/>
    <script src="{$root}assets/entries.js" defer="defer"/>
  </xsl:template>

  <!-- Hidden by the style sheet where script does not run. -->
  <xsl:template name="toolbar">
    <xsl:if test="a:feed/a:entry[1]">
      <div class="tools">
        <button type="button" id="mark-read">Mark all read</button>
        <button type="button" id="headlines" aria-pressed="false">Headlines</button>
        <button type="button" id="help" aria-label="Keyboard shortcuts">?</button>
      </div>
    </xsl:if>
  </xsl:template>

  <xsl:template name="entries">
    <xsl:for-each select="a:entry">
      <xsl:choose>
        <!-- Backlog is dated by its first fetch, which would mislead a reader. -->
        <xsl:when test="@sw:backlog">
          <xsl:if test="not(preceding-sibling::*[1]/@sw:backlog)"><h2 class="day">Undated</h2></xsl:if>
        </xsl:when>
        <xsl:when test="not(@sw:day = preceding-sibling::*[1]/@sw:day) or preceding-sibling::*[1]/@sw:backlog">
          <h2 class="day"><xsl:value-of select="@sw:day-label"/></h2>
        </xsl:when>
      </xsl:choose>
      <xsl:apply-templates select="."/>
    </xsl:for-each>
    <xsl:apply-templates select="$context/sw:pager"/>
  </xsl:template>
</xsl:stylesheet>
