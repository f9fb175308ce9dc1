<?xml version="1.0" encoding="UTF-8"?>
<!-- status/index.html: the health of every source, rolled up by folder. -->
<xsl:stylesheet version="1.0" xmlns="http://www.w3.org/1999/xhtml"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:sw="urn:schwag:v1" exclude-result-prefixes="sw">

  <xsl:import href="../lib/page.xsl"/>
  <xsl:import href="../lib/count.xsl"/>
  <xsl:import href="../lib/custom.xsl"/>

  <xsl:template name="title">Status of <xsl:value-of select="$context/@site-title"/></xsl:template>

  <xsl:template name="page-assets">
    <link rel="stylesheet" href="{$root}assets/lists.css"/>
    <link rel="alternate" type="application/atom+xml" title="Changes of status" href="atom.xml"/>
  </xsl:template>

  <xsl:template name="heading">
    <h1>Status</h1>
    <p class="description">
      <xsl:text>As of </xsl:text>
      <time datetime="{*/@built}"><xsl:value-of select="*/@built-label"/></time>
      <xsl:text>. The </xsl:text>
      <a href="atom.xml">status feed</a>
      <xsl:text> tells you when a source fails, recovers or moves.</xsl:text>
    </p>
  </xsl:template>

  <xsl:template match="sw:status" mode="main">
    <ul class="totals">
      <li><strong><xsl:value-of select="sum(@ok)"/></strong> healthy</li>
      <xsl:for-each select="(@failing | @gone | @moved | @paused)[. > 0]">
        <li class="{name()}"><strong><xsl:value-of select="."/></strong><xsl:value-of select="concat(' ', name())"/></li>
      </xsl:for-each>
    </ul>
    <xsl:if test="@failing > 0 or @gone > 0 or @moved > 0">
      <h2 class="day">Needs attention</h2>
      <ul class="outline">
        <xsl:apply-templates select="descendant::sw:source[@state != 'ok' and @state != 'paused']"/>
      </ul>
    </xsl:if>
    <h2 class="day">All sources</h2>
    <ul class="outline"><xsl:apply-templates select="sw:folder/*"/></ul>
  </xsl:template>

  <xsl:template match="sw:folder[@total = 0]"/>

  <xsl:template match="sw:folder">
    <li>
      <details open="open">
        <summary>
          <bdi><xsl:value-of select="@title"/></bdi>
          <small>
            <xsl:text> </xsl:text>
            <xsl:call-template name="count">
              <xsl:with-param name="n" select="@total"/>
              <xsl:with-param name="one" select="'source'"/>
              <xsl:with-param name="many" select="'sources'"/>
            </xsl:call-template>
          </small>
          <xsl:for-each select="(@failing | @gone | @moved | @paused)[. > 0]">
            <xsl:text> </xsl:text>
            <span class="badge {name()}"><xsl:value-of select="concat(., ' ', name())"/></span>
          </xsl:for-each>
        </summary>
        <ul><xsl:apply-templates select="*"/></ul>
      </details>
    </li>
  </xsl:template>

  <xsl:template match="sw:source">
    <li>
      <a class="name" href="{@href}"><xsl:value-of select="@title"/></a>
      <xsl:apply-templates select="@state" mode="badge"/>
      <xsl:if test="@reason"><p class="reason"><xsl:value-of select="@reason"/></p></xsl:if>
      <xsl:if test="@moved-to"><p>New address: <a href="{@moved-to}"><xsl:value-of select="@moved-to"/></a></p></xsl:if>
      <p class="meta">
        <span><xsl:call-template name="count"><xsl:with-param name="n" select="@entries"/></xsl:call-template></span>
        <xsl:if test="@failing-since"><span> Failing since <xsl:value-of select="@failing-since"/></span></xsl:if>
        <xsl:if test="@last-success"><span> Last success <xsl:value-of select="@last-success"/></span></xsl:if>
        <xsl:if test="@last-post"><span> Last post <xsl:value-of select="@last-post"/></span></xsl:if>
      </p>
      <xsl:if test="@address"><p class="meta address"><xsl:value-of select="@address"/></p></xsl:if>
      <xsl:if test="sw:repair">
        <details class="meta">
          <summary>
            <xsl:call-template name="count">
              <xsl:with-param name="n" select="count(sw:repair)"/>
              <xsl:with-param name="one" select="'repair'"/>
              <xsl:with-param name="many" select="'repairs'"/>
            </xsl:call-template>
          </summary>
          <xsl:for-each select="sw:repair"><p class="reason"><xsl:value-of select="."/></p></xsl:for-each>
        </details>
      </xsl:if>
    </li>
  </xsl:template>
</xsl:stylesheet>
