<?xml version="1.0" encoding="UTF-8"?>
<!-- What a page says when its feed is in trouble or it has nothing to show. -->
<xsl:stylesheet version="1.0" xmlns="http://www.w3.org/1999/xhtml"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:sw="urn:schwag:v1" exclude-result-prefixes="sw">

  <xsl:template match="sw:trouble">
    <div class="notice {@state}">
      <p>
        <strong><xsl:apply-templates select="." mode="headline"/></strong>
        <xsl:text> </xsl:text>
        <xsl:apply-templates select="." mode="outlook"/>
      </p>
      <xsl:if test="@reason">
        <p>
          <xsl:if test="@since">Since <time datetime="{@since}"><xsl:value-of select="@since-label"/></time>: </xsl:if>
          <span class="reason"><xsl:value-of select="@reason"/></span>
        </p>
      </xsl:if>
      <xsl:if test="@moved-to"><p>New address: <a href="{@moved-to}"><xsl:value-of select="@moved-to"/></a></p></xsl:if>
      <p><a href="{$root}status/index.html">Status of all feeds</a></p>
    </div>
  </xsl:template>

  <xsl:template match="*[@state = 'failing']" mode="headline">This feed is failing.</xsl:template>
  <xsl:template match="*[@state = 'gone']" mode="headline">This feed is gone.</xsl:template>
  <xsl:template match="*[@state = 'paused']" mode="headline">This feed is paused.</xsl:template>
  <xsl:template match="*[@state = 'moved']" mode="headline">This feed has moved.</xsl:template>

  <xsl:template match="*[@state = 'failing']" mode="outlook">Its entries are kept, and it will be tried again.</xsl:template>
  <xsl:template match="*[@state = 'gone']" mode="outlook">Its publisher has withdrawn it. Its entries are kept.</xsl:template>
  <xsl:template match="*[@state = 'paused']" mode="outlook">It is not checked for new entries.</xsl:template>
  <xsl:template match="*[@state = 'moved']" mode="outlook">New entries come from its new address.</xsl:template>

  <xsl:template name="empty">
    <div class="empty">
      <h2>Nothing to read yet</h2>
      <p>
        <xsl:choose>
          <xsl:when test="$context/sw:node/@kind = 'bookmark'">This feed’s entries will appear here as they are published.</xsl:when>
          <xsl:otherwise>Entries will appear here as the feeds in this folder publish them.</xsl:otherwise>
        </xsl:choose>
      </p>
    </div>
  </xsl:template>
</xsl:stylesheet>
