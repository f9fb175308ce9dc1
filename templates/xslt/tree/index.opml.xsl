<?xml version="1.0" encoding="UTF-8"?>
<!-- A folder's subscriptions as OPML 2.0, nested as in the tree. -->
<xsl:stylesheet version="1.0"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:sw="urn:schwag:v1"
    exclude-result-prefixes="sw">
  <xsl:output encoding="UTF-8" indent="yes"/>

  <xsl:key name="node" match="folder | bookmark" use="@id"/>
  <xsl:key name="listed" match="sw:listed/sw:node" use="@id"/>
  <xsl:variable name="context" select="document('schwag:context')"/>

  <!-- OPML has no aliases, so an alias repeats its target. An alias to a folder
       is only a link where repeating could get out of hand: inside another
       repeat, or in a tree with very many of them. -->
  <xsl:variable name="may-repeat" select="count(//alias[key('node', @ref)/self::folder]) * count(//title) &lt; 200000"/>

  <xsl:template match="/xbel">
    <opml version="2.0">
      <head><title><xsl:value-of select="title"/></title></head>
      <body>
        <xsl:apply-templates select="folder | bookmark | alias"/>
        <!-- A body must have an outline. -->
        <xsl:if test="not(folder | bookmark | alias[key('node', @ref)])"><outline text="{title}"/></xsl:if>
      </body>
    </opml>
  </xsl:template>

  <xsl:template match="folder">
    <xsl:param name="repeat" select="$may-repeat"/>
    <outline text="{title}" title="{title}">
      <xsl:apply-templates select="desc"/>
      <xsl:apply-templates select="folder | bookmark | alias">
        <xsl:with-param name="repeat" select="$repeat"/>
      </xsl:apply-templates>
    </outline>
  </xsl:template>

  <xsl:template match="bookmark">
    <xsl:variable name="title" select="string((@href | title[text()])[last()])"/>
    <xsl:variable name="id" select="@id"/>
    <outline type="rss" text="{$title}" title="{$title}" xmlUrl="{@href}">
      <xsl:for-each select="$context">
        <xsl:for-each select="key('listed', $id)/@site">
          <xsl:attribute name="htmlUrl"><xsl:value-of select="."/></xsl:attribute>
        </xsl:for-each>
      </xsl:for-each>
      <xsl:apply-templates select="desc"/>
    </outline>
  </xsl:template>

  <xsl:template match="desc">
    <xsl:attribute name="description"><xsl:value-of select="."/></xsl:attribute>
  </xsl:template>

  <xsl:template match="alias">
    <xsl:param name="repeat" select="$may-repeat"/>
    <xsl:variable name="id" select="@ref"/>
    <xsl:variable name="target" select="key('node', $id)"/>
    <xsl:choose>
      <!-- An alias to an enclosing folder adds nothing. -->
      <xsl:when test="not($target) or ancestor::*[@id = $id]"/>
      <xsl:when test="$repeat or $target/self::bookmark">
        <xsl:apply-templates select="$target"><xsl:with-param name="repeat" select="false()"/></xsl:apply-templates>
      </xsl:when>
      <xsl:otherwise>
        <outline text="{$target/title}">
          <xsl:for-each select="$context">
            <xsl:for-each select="key('listed', $id)/@href">
              <xsl:attribute name="type">link</xsl:attribute>
              <xsl:attribute name="url"><xsl:value-of select="."/></xsl:attribute>
            </xsl:for-each>
          </xsl:for-each>
        </outline>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>
</xsl:stylesheet>
