<?xml version="1.0" encoding="UTF-8"?>
<!-- Foreign elements as RDF properties. RDF/XML allows a property no attribute
     outside a namespace, none beside text, and no mixed content; but an XML
     literal may hold anything. -->
<xsl:stylesheet version="1.0"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    exclude-result-prefixes="rdf">
  <xsl:include href="extensions.xsl"/>

  <xsl:template match="*">
    <xsl:variable name="space" select="namespace-uri()"/>
    <xsl:variable name="named" select="contains($space, ':') and $space != 'http://www.w3.org/1999/02/22-rdf-syntax-ns#'"/>
    <xsl:variable name="attributes" select="count(@*) - count(@xml:lang)"/>
    <xsl:choose>
      <!-- Text, a reference or a literal is a property as it stands. -->
      <xsl:when test="($named or self::rdf:value) and (not($attributes or *)
          or $attributes = 1 and (@rdf:resource and not(node()) or @rdf:parseType = 'Literal'))">
        <xsl:call-template name="extension"/>
      </xsl:when>
      <xsl:when test="$named and not($attributes)">
        <xsl:copy>
          <xsl:copy-of select="@*"/>
          <xsl:attribute name="rdf:parseType">Literal</xsl:attribute>
          <xsl:apply-templates mode="extension"/>
        </xsl:copy>
      </xsl:when>
      <xsl:otherwise>
        <rdf:value rdf:parseType="Literal"><xsl:call-template name="extension"/></rdf:value>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>
</xsl:stylesheet>
