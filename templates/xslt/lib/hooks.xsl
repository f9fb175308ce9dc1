<?xml version="1.0" encoding="UTF-8"?>
<!-- Empty places to add to. Fill one by defining a template of the same name in
     your own lib/custom.xsl. $context is available in all of them. -->
<xsl:stylesheet version="1.0" xmlns="http://www.w3.org/1999/xhtml"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform">

  <!-- At the end of the head element. -->
  <xsl:template name="hook-head"/>

  <!-- Under the page's title. -->
  <xsl:template name="hook-header"/>

  <!-- At the start of the footer. -->
  <xsl:template name="hook-footer"/>

  <!-- After each entry's text. The current node is the atom:entry. -->
  <xsl:template name="hook-entry"/>
</xsl:stylesheet>
