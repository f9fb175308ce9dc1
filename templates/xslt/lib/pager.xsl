<?xml version="1.0" encoding="UTF-8"?>
<!-- Links to the neighbouring pages in time. -->
<xsl:stylesheet version="1.0" xmlns="http://www.w3.org/1999/xhtml"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:sw="urn:schwag:v1" exclude-result-prefixes="sw">

  <xsl:template match="sw:pager">
    <xsl:if test="@newer | @older">
      <nav class="pager" aria-label="Newer and older entries">
        <xsl:if test="@newer"><a class="button" rel="prev" href="{@newer}">Newer</a></xsl:if>
        <xsl:if test="@older"><a class="button" rel="next" href="{@older}">Older</a></xsl:if>
      </nav>
    </xsl:if>
  </xsl:template>
</xsl:stylesheet>
