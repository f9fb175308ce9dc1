<?xml version="1.0" encoding="UTF-8"?>
<!-- archive/N.html: a page of a feed's older entries, in full. -->
<xsl:stylesheet version="1.0" xmlns="http://www.w3.org/1999/xhtml"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:a="http://www.w3.org/2005/Atom" exclude-result-prefixes="a">

  <xsl:import href="../lib/page.xsl"/>
  <xsl:import href="../lib/entries.xsl"/>
  <xsl:import href="../lib/archive.xsl"/>
  <xsl:import href="../lib/custom.xsl"/>

  <xsl:template match="a:feed" mode="main">
    <xsl:call-template name="entries"/>
  </xsl:template>
</xsl:stylesheet>
