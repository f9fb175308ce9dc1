<?xml version="1.0" encoding="UTF-8"?>
<!-- archive/index.html: a folder's months as a chart of activity, or a feed's
     archive pages as a list. -->
<xsl:stylesheet version="1.0" xmlns="http://www.w3.org/1999/xhtml"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:math="http://exslt.org/math"
    xmlns:sw="urn:schwag:v1" exclude-result-prefixes="math sw">

  <xsl:import href="../lib/page.xsl"/>
  <xsl:import href="../lib/archive.xsl"/>
  <xsl:import href="../lib/count.xsl"/>
  <xsl:import href="../lib/custom.xsl"/>

  <xsl:template match="sw:archive" mode="main">
    <p class="summary">
      <xsl:call-template name="count"><xsl:with-param name="n" select="@count"/></xsl:call-template>
      <xsl:text> in the archive.</xsl:text>
    </p>
    <xsl:apply-templates select="sw:year[*/@number]"/>
    <xsl:variable name="others" select="sw:year/*[not(@number)]"/>
    <xsl:if test="$others">
      <ul class="headlines periods">
        <xsl:for-each select="$others">
          <li>
            <a href="{@href}"><xsl:value-of select="@label"/></a>
            <small><xsl:call-template name="count"><xsl:with-param name="n" select="@count"/></xsl:call-template></small>
          </li>
        </xsl:for-each>
      </ul>
    </xsl:if>
  </xsl:template>

  <xsl:template match="sw:year">
    <section class="year">
      <h2><xsl:value-of select="@label"/></h2>
      <ol class="chart">
        <xsl:for-each select="*">
          <xsl:sort select="@number" data-type="number"/>
          <xsl:apply-templates select="."/>
        </xsl:for-each>
      </ol>
    </section>
  </xsl:template>

  <!-- The class puts the month in its column. The bar is SVG because the
       content security policy forbids a style attribute, and grows as the
       square root so that one flood of entries does not flatten the rest. -->
  <xsl:template match="sw:period">
    <xsl:variable name="height" select="ceiling(56 * math:sqrt(@count div /*/@max))"/>
    <li class="m{@number}">
      <a href="{@href}" title="{@title}">
        <small><xsl:value-of select="@count"/></small>
        <svg xmlns="http://www.w3.org/2000/svg" height="{$height}" aria-hidden="true"/>
        <span><xsl:value-of select="substring(@label, 1, 3)"/></span>
      </a>
    </li>
  </xsl:template>
</xsl:stylesheet>
