<?xml version="1.0" encoding="UTF-8"?>
<!-- sources.html: every feed in a folder, nested as in its index.xbel. -->
<xsl:stylesheet version="1.0" xmlns="http://www.w3.org/1999/xhtml"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:sw="urn:schwag:v1" exclude-result-prefixes="sw">

  <xsl:import href="../lib/page.xsl"/>
  <xsl:import href="../lib/custom.xsl"/>

  <xsl:key name="target" match="folder | bookmark" use="@id"/>
  <xsl:key name="listed" match="sw:listed/sw:node" use="@id"/>

  <xsl:template name="title">Sources of <xsl:value-of select="$context/sw:node/@title"/></xsl:template>

  <xsl:template name="heading">
    <xsl:call-template name="node-heading"><xsl:with-param name="tab" select="'sources'"/></xsl:call-template>
  </xsl:template>

  <xsl:template match="xbel" mode="main">
    <xsl:call-template name="members"/>
    <xsl:if test="not(folder | bookmark | alias)">
      <div class="empty">
        <h2>No sources yet</h2>
        <p>Feeds added to this folder will be listed here.</p>
      </div>
    </xsl:if>
  </xsl:template>

  <xsl:template name="members">
    <xsl:if test="folder | bookmark | alias">
      <ul class="outline"><xsl:apply-templates select="folder | bookmark | alias | separator"/></ul>
    </xsl:if>
  </xsl:template>

  <xsl:template match="folder">
    <li class="group">
      <xsl:call-template name="member"/>
      <xsl:call-template name="members"/>
    </li>
  </xsl:template>

  <xsl:template match="bookmark">
    <li><xsl:call-template name="member"/></li>
  </xsl:template>

  <!-- Not followed into a folder, which may well enclose the alias. -->
  <xsl:template match="alias">
    <xsl:for-each select="key('target', @ref)">
      <li><xsl:call-template name="member"><xsl:with-param name="alias" select="true()"/></xsl:call-template></li>
    </xsl:for-each>
  </xsl:template>

  <xsl:template match="separator">
    <li class="separator" aria-hidden="true"/>
  </xsl:template>

  <xsl:template name="member">
    <xsl:param name="alias"/>
    <xsl:variable name="member" select="."/>
    <!-- key() looks in the document of the current node. -->
    <xsl:for-each select="$context">
      <xsl:variable name="listed" select="key('listed', $member/@id)"/>
      <a class="name"><xsl:copy-of select="$listed/@href"/><xsl:value-of select="$member/title"/></a>
      <xsl:apply-templates select="$listed/@state" mode="badge"/>
      <xsl:if test="$alias"><xsl:text> </xsl:text><span class="badge">alias</span></xsl:if>
      <xsl:if test="$member/@href">
        <span class="meta">
          <xsl:if test="$listed/@site"><a href="{$listed/@site}">Website</a> · </xsl:if>
          <a href="{$member/@href}">Feed</a>
        </span>
      </xsl:if>
      <xsl:if test="$member/desc"><p><bdi><xsl:value-of select="$member/desc"/></bdi></p></xsl:if>
    </xsl:for-each>
  </xsl:template>
</xsl:stylesheet>
