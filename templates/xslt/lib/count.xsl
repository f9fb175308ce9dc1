<?xml version="1.0" encoding="UTF-8"?>
<!-- A number with its noun: "1 entry", "1,204 entries". -->
<xsl:stylesheet version="1.0" xmlns="http://www.w3.org/1999/xhtml"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform">

  <xsl:template name="count">
    <xsl:param name="n"/>
    <xsl:param name="one" select="'entry'"/>
    <xsl:param name="many" select="'entries'"/>
    <xsl:choose>
      <xsl:when test="$n = 1">1 <xsl:value-of select="$one"/></xsl:when>
      <xsl:when test="$n > 1"><xsl:value-of select="concat(format-number($n, '#,###'), ' ', $many)"/></xsl:when>
      <xsl:otherwise>No <xsl:value-of select="$many"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>
</xsl:stylesheet>
