<?xml version="1.0" encoding="UTF-8"?>
<!-- One entry: title, byline, text, media and tags. -->
<xsl:stylesheet version="1.0" xmlns="http://www.w3.org/1999/xhtml"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:a="http://www.w3.org/2005/Atom"
    xmlns:sw="urn:schwag:v1" exclude-result-prefixes="a sw">

  <xsl:import href="media.xsl"/>

  <xsl:key name="source" match="sw:source" use="@key"/>

  <xsl:template match="a:entry">
    <xsl:variable name="link" select="a:link[@rel = 'alternate'][1]/@href"/>
    <xsl:variable name="title" select="string(a:title)"/>
    <xsl:variable name="body" select="a:content[node()] | a:summary[not(../a:content/node())]"/>
    <!-- A microblog post, whose title is only its text or the start of it. -->
    <xsl:variable name="is-note" select="$body and not(a:summary and a:content/node()) and (@sw:excerpt = $title
        or (contains($title, '…') and starts-with(@sw:excerpt, substring-before($title, '…')) and substring-after($title, '…') = '')
        or (contains($title, '...') and starts-with(@sw:excerpt, substring-before($title, '...')) and substring-after($title, '...') = ''))"/>
    <article id="{@sw:anchor}" class="entry" data-seen="{@sw:seen}" dir="auto">
      <xsl:for-each select="@sw:dir"><xsl:attribute name="dir"><xsl:value-of select="."/></xsl:attribute></xsl:for-each>
      <xsl:for-each select="@xml:lang"><xsl:attribute name="lang"><xsl:value-of select="."/></xsl:attribute></xsl:for-each>
      <xsl:if test="$is-note"><xsl:attribute name="class">entry note</xsl:attribute></xsl:if>
      <h3>
        <xsl:choose>
          <xsl:when test="$link"><a href="{$link}"><xsl:value-of select="$title"/></a></xsl:when>
          <xsl:otherwise><xsl:value-of select="$title"/></xsl:otherwise>
        </xsl:choose>
      </h3>
      <p class="meta">
        <xsl:call-template name="byline"/>
        <xsl:if test="$is-note and $link"> · <a class="away" href="{$link}" lang="en">Original</a></xsl:if>
      </p>
      <xsl:if test="@sw:image or a:link/@rel = 'enclosure'">
        <xsl:call-template name="media"><xsl:with-param name="body" select="string($body)"/></xsl:call-template>
      </xsl:if>
      <xsl:if test="$body">
        <!-- Sanitized and well-formed since it was fetched, so it is pasted as it is. -->
        <div class="body"><xsl:value-of select="$body" disable-output-escaping="yes"/></div>
        <!-- While this switch is closed, the style sheet clips the text before it. -->
        <xsl:if test="@sw:long and $fold != 'no'">
          <details class="fold" lang="en"><summary>Whole post</summary></details>
        </xsl:if>
      </xsl:if>
      <xsl:call-template name="hook-entry"/>
      <xsl:if test="a:category"><xsl:call-template name="tags"/></xsl:if>
    </article>
  </xsl:template>

  <!-- Source, folder, authors, and the time as a permanent link. -->
  <xsl:template name="byline">
    <xsl:variable name="entry" select="."/>
    <!-- key() looks in the document of the current node. -->
    <xsl:for-each select="$context">
      <xsl:for-each select="key('source', $entry/@sw:feed)">
        <a class="source" href="{@href}" data-dir="{@dir}"><xsl:value-of select="@title"/></a>
        <!-- The folder is left out on its own page and on the feed's, where it would be on every entry. -->
        <xsl:if test="@folder and @folder-href != 'index.html' and @dir != string(../../sw:node/@dir)"> · <a href="{@folder-href}"><xsl:value-of select="@folder"/></a></xsl:if>
        <!-- An entry with no author is credited to its feed, which is named already. -->
        <xsl:for-each select="$entry/a:author/a:name[. != current()/@title and . != string(../../a:source/a:title)]">
          <xsl:choose>
            <xsl:when test="position() = 1"> · </xsl:when>
            <xsl:otherwise>, </xsl:otherwise>
          </xsl:choose>
          <bdi><xsl:value-of select="."/></bdi>
        </xsl:for-each>
        <xsl:text> · </xsl:text>
      </xsl:for-each>
    </xsl:for-each>
    <a class="permalink" href="#{@sw:anchor}">
      <xsl:choose>
        <xsl:when test="@sw:backlog">Permalink</xsl:when>
        <xsl:otherwise><time datetime="{a:published}"><xsl:value-of select="@sw:time"/></time></xsl:otherwise>
      </xsl:choose>
    </a>
  </xsl:template>

  <xsl:template name="tags">
    <ul class="tags">
      <xsl:for-each select="a:category[position() &lt;= $max-tags]">
        <li><xsl:value-of select="@label | @term[not(../@label)]"/></li>
      </xsl:for-each>
    </ul>
  </xsl:template>
</xsl:stylesheet>
