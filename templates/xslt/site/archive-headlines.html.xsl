<?xml version="1.0" encoding="UTF-8"?>
<!-- archive/YYYY-MM.html: a month of a folder's headlines. -->
<xsl:stylesheet version="1.0" xmlns="http://www.w3.org/1999/xhtml"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:sw="urn:schwag:v1" exclude-result-prefixes="sw">

  <xsl:import href="../lib/page.xsl"/>
  <xsl:import href="../lib/pager.xsl"/>
  <xsl:import href="../lib/archive.xsl"/>
  <xsl:import href="../lib/custom.xsl"/>

  <xsl:template name="title">
    <xsl:value-of select="concat($context/sw:node/@title, ', ', sw:headlines/@label)"/>
  </xsl:template>

  <xsl:template match="sw:headlines" mode="main">
    <h2 class="period"><xsl:value-of select="@label"/></h2>
    <xsl:for-each select="sw:day">
      <xsl:if test="../@month != 'undated'"><h3 class="day"><xsl:value-of select="@label"/></h3></xsl:if>
      <ul class="headlines">
        <!-- Runs once for each entry in each folder above it: every node here costs. -->
        <xsl:for-each select="*">
          <li id="{@anchor}">
            <a><xsl:copy-of select="@href | @lang | @dir"/><xsl:value-of select="@title"/></a>
            <small><xsl:value-of select="@feed"/></small>
          </li>
        </xsl:for-each>
      </ul>
    </xsl:for-each>
    <xsl:apply-templates select="$context/sw:pager"/>
  </xsl:template>
</xsl:stylesheet>
