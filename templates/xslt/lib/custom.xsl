<?xml version="1.0" encoding="UTF-8"?>
<!-- Yours. Every HTML page imports this file last, so a template or parameter
     defined here replaces the one of the same name anywhere in lib/. -->
<xsl:stylesheet version="1.0" xmlns="http://www.w3.org/1999/xhtml"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:a="http://www.w3.org/2005/Atom"
    xmlns:sw="urn:schwag:v1" exclude-result-prefixes="a sw">

  <!--
  <xsl:template name="hook-footer">
    <p>Gathered by the harbour office.</p>
  </xsl:template>
  -->
</xsl:stylesheet>
