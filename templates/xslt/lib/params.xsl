<?xml version="1.0" encoding="UTF-8"?>
<!-- The theme's parameters. The setting param-NAME="value" in the XBEL file sets
     the parameter NAME for that node and everything below it. -->
<xsl:stylesheet version="1.0" xmlns="http://www.w3.org/1999/xhtml"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform">

  <!-- "light" or "dark" fixes the colours; "auto" follows the reader's system. -->
  <xsl:param name="color-scheme" select="'auto'"/>

  <!-- "no" shows long posts whole instead of folding them. -->
  <xsl:param name="fold" select="'yes'"/>

  <!-- The most tags shown under one entry. -->
  <xsl:param name="max-tags" select="8"/>

  <!-- A line of plain text for the footer. -->
  <xsl:param name="footer-text" select="''"/>

  <!-- What a page may load: script, style and fonts from this site alone,
       pictures and sound from anywhere. -->
  <xsl:param name="content-security-policy"
      select="&quot;default-src 'self'; script-src 'self'; img-src * data:; media-src *; object-src 'none'; base-uri 'none'; form-action 'self'&quot;"/>
</xsl:stylesheet>
