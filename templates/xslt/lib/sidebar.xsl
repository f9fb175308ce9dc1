<?xml version="1.0" encoding="UTF-8"?>
<!-- The site's name, the search box, and the part of the tree around this node:
     its ancestors, its sibling folders and its children. -->
<xsl:stylesheet version="1.0" xmlns="http://www.w3.org/1999/xhtml"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:sw="urn:schwag:v1" exclude-result-prefixes="sw">

  <xsl:template name="masthead">
    <header class="masthead">
      <a class="skip" href="#main">Skip to the content</a>
      <a class="brand" href="{$root}index.html"><xsl:value-of select="$context/@site-title"/></a>
      <xsl:call-template name="search-box"/>
    </header>
  </xsl:template>

  <xsl:template name="search-box">
    <xsl:variable name="here" select="$context/sw:node[@dir != '']"/>
    <form role="search" action="{$root}search/index.html">
      <input type="search" name="q" aria-label="Search" placeholder="Search {$here/@title}"/>
      <xsl:if test="$here"><input type="hidden" name="in" value="{$here/@dir}"/></xsl:if>
    </form>
  </xsl:template>

  <xsl:template name="sidebar">
    <nav class="sidebar" aria-label="Folders and feeds">
      <!-- On a phone this switch shows the list after it. The list is not
           inside it because a wide screen shows the list whatever its state. -->
      <details class="menu"><summary>Browse</summary></details>
      <ul class="tree">
        <xsl:apply-templates select="$context/sw:path/*[1]" mode="ancestor"/>
        <xsl:apply-templates select="$context[not(sw:path/*)]/sw:node" mode="here"/>
      </ul>
    </nav>
  </xsl:template>

  <!-- Each ancestor holds the next; the parent holds this node and its siblings. -->
  <xsl:template match="sw:node" mode="ancestor">
    <xsl:variable name="next" select="following-sibling::*[1]"/>
    <li>
      <a class="folder open" href="{@href}" data-dir="{@dir}"><xsl:call-template name="tree-label"/></a>
      <ul>
        <xsl:apply-templates select="$next" mode="ancestor"/>
        <xsl:if test="not($next)">
          <xsl:apply-templates select="$context/sw:siblings/*" mode="tree"/>
          <xsl:apply-templates select="$context[not(sw:siblings/*/@current)]/sw:node" mode="here"/>
        </xsl:if>
      </ul>
    </li>
  </xsl:template>

  <xsl:template match="sw:node" mode="here">
    <li>
      <a class="{@kind} open" href="{@href}" data-dir="{@dir}" aria-current="true">
        <xsl:call-template name="tree-label"/>
      </a>
      <xsl:for-each select="$context/sw:children[*]">
        <ul><xsl:apply-templates select="*" mode="tree"/></ul>
      </xsl:for-each>
    </li>
  </xsl:template>

  <xsl:template match="sw:node[@current]" mode="tree">
    <xsl:apply-templates select="$context/sw:node" mode="here"/>
  </xsl:template>

  <xsl:template match="sw:node" mode="tree">
    <li>
      <a class="{@kind}" href="{@href}" data-dir="{@dir}">
        <xsl:if test="@alias"><xsl:attribute name="data-alias">yes</xsl:attribute></xsl:if>
        <bdi><xsl:value-of select="@title"/></bdi>
        <xsl:apply-templates select="@state" mode="badge"/>
      </a>
    </li>
  </xsl:template>

  <xsl:template match="sw:separator" mode="tree">
    <li class="separator" aria-hidden="true"/>
  </xsl:template>

  <!-- The root's title is already just above the tree. -->
  <xsl:template name="tree-label">
    <bdi>
      <xsl:choose>
        <xsl:when test="@dir != ''"><xsl:value-of select="@title"/></xsl:when>
        <xsl:otherwise>Everything</xsl:otherwise>
      </xsl:choose>
    </bdi>
  </xsl:template>

  <!-- A source's state as a word, where it is anything but "ok". -->
  <xsl:template match="@state" mode="badge">
    <xsl:if test=". != 'ok'">
      <xsl:text> </xsl:text>
      <span class="badge {.}"><xsl:value-of select="."/></span>
    </xsl:if>
  </xsl:template>
</xsl:stylesheet>
