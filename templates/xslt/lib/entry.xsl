<?xml version="1.0" encoding="UTF-8"?>
<!-- One entry: title, byline, media, text and tags. This runs for every entry on
     every page, so what is rare sits behind a test of one attribute. -->
<xsl:stylesheet version="1.0" xmlns="http://www.w3.org/1999/xhtml"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:a="http://www.w3.org/2005/Atom"
    xmlns:sw="urn:schwag:v1" exclude-result-prefixes="a sw">

  <xsl:import href="media.xsl"/>

  <xsl:key name="source" match="sw:sources/sw:source" use="@key"/>

  <!-- A feed's own pages name it in their heading, not on each entry. -->
  <xsl:variable name="in-folder" select="$context/sw:node/@kind = 'folder'"/>

  <xsl:template match="a:entry">
    <xsl:variable name="link" select="a:link[@rel = 'alternate']/@href"/>
    <article id="{@sw:anchor}" class="entry" dir="{@sw:dir}" data-seen="{@sw:seen}">
      <!-- The XHTML serializer repeats xml:lang as lang. -->
      <xsl:copy-of select="@xml:lang"/>
      <xsl:if test="@sw:echo"><xsl:attribute name="class">entry note</xsl:attribute></xsl:if>
      <h3>
        <xsl:choose>
          <xsl:when test="$link"><a href="{$link}"><xsl:value-of select="a:title"/></a></xsl:when>
          <xsl:otherwise><xsl:value-of select="a:title"/></xsl:otherwise>
        </xsl:choose>
      </h3>
      <p class="meta">
        <xsl:call-template name="byline"/>
        <!-- A note's title, with its link, is hidden. -->
        <xsl:if test="@sw:echo and $link"> · <a class="away" href="{$link}" lang="en">Original</a></xsl:if>
      </p>
      <xsl:choose>
        <xsl:when test="a:link/@rel = 'enclosure'"><xsl:call-template name="enclosures"/></xsl:when>
        <xsl:when test="@sw:image and not(@sw:illustrated)"><xsl:call-template name="thumbnail"/></xsl:when>
      </xsl:choose>
      <!-- Markup is sanitized and well-formed when it is fetched, so it is pasted as it is. -->
      <xsl:choose>
        <xsl:when test="a:content/text()"><div class="body"><xsl:value-of select="a:content/text()" disable-output-escaping="yes"/></div></xsl:when>
        <xsl:when test="a:summary"><div class="body"><xsl:value-of select="a:summary/text()" disable-output-escaping="yes"/></div></xsl:when>
      </xsl:choose>
      <!-- While this switch is closed, the style sheet clips the text before it. -->
      <xsl:if test="@sw:long and $fold != 'no'">
        <details class="fold" lang="en"><summary>Whole post</summary></details>
      </xsl:if>
      <xsl:call-template name="hook-entry"/>
      <xsl:if test="a:category"><xsl:call-template name="tags"/></xsl:if>
    </article>
  </xsl:template>

  <!-- Source, folder, authors, and the time as a permanent link. -->
  <xsl:template name="byline">
    <xsl:if test="$in-folder">
      <xsl:variable name="feed" select="@sw:feed"/>
      <!-- key() looks in the document of the current node. -->
      <xsl:for-each select="$context">
        <xsl:for-each select="key('source', $feed)">
          <a class="source" href="{@href}" data-dir="{@dir}"><xsl:value-of select="@title"/></a>
          <xsl:text> · </xsl:text>
          <xsl:if test="@folder-href != 'index.html'"><a href="{@folder-href}"><xsl:value-of select="@folder"/></a> · </xsl:if>
        </xsl:for-each>
      </xsl:for-each>
    </xsl:if>
    <xsl:if test="not(@sw:anonymous)">
      <xsl:for-each select="a:author"><bdi><xsl:value-of select="a:name"/></bdi> · </xsl:for-each>
    </xsl:if>
    <a href="#{@sw:anchor}">
      <xsl:choose>
        <xsl:when test="@sw:backlog">Permalink</xsl:when>
        <xsl:otherwise><time datetime="{a:published}"><xsl:value-of select="@sw:time"/></time></xsl:otherwise>
      </xsl:choose>
    </a>
  </xsl:template>

  <xsl:template name="tags">
    <ul class="tags">
      <xsl:for-each select="a:category[position() &lt;= $max-tags]">
        <li>
          <xsl:choose>
            <xsl:when test="@label"><xsl:value-of select="@label"/></xsl:when>
            <xsl:otherwise><xsl:value-of select="@term"/></xsl:otherwise>
          </xsl:choose>
        </li>
      </xsl:for-each>
    </ul>
  </xsl:template>
</xsl:stylesheet>
