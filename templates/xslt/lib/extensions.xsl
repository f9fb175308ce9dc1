<?xml version="1.0" encoding="UTF-8"?>
<!-- Copies a foreign element whole. Unlike xsl:copy-of, this leaves the Atom
     document's own namespace declarations behind. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:template match="*" mode="extension" name="extension">
    <xsl:copy>
      <xsl:copy-of select="@*"/>
      <xsl:apply-templates mode="extension"/>
    </xsl:copy>
  </xsl:template>
</xsl:stylesheet>
