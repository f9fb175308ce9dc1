<?xml version="1.0" encoding="UTF-8"?>
<!-- RSS 1.0, which is RDF, with the Dublin Core, content and enclosure modules.
     Items are named by their Atom ids, since links can repeat or be missing. -->
<xsl:stylesheet version="1.0"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns="http://purl.org/rss/1.0/"
    xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    xmlns:content="http://purl.org/rss/1.0/modules/content/"
    xmlns:dc="http://purl.org/dc/elements/1.1/"
    xmlns:atom="http://www.w3.org/2005/Atom"
    xmlns:sw="urn:schwag:v1"
    exclude-result-prefixes="atom sw">
  <xsl:include href="../lib/rss-text.xsl"/>
  <xsl:include href="../lib/rdf-extensions.xsl"/>
  <xsl:output encoding="UTF-8" cdata-section-elements="content:encoded"/>

  <xsl:template match="/atom:feed">
    <rdf:RDF>
      <channel>
        <xsl:attribute name="rdf:about">
          <xsl:choose>
            <xsl:when test="@sw:url"><xsl:value-of select="@sw:url"/>rss10.xml</xsl:when>
            <xsl:when test="atom:id = atom:entry/atom:id"><xsl:value-of select="substring-before(concat(atom:id, '#'), '#')"/>#channel</xsl:when>
            <xsl:otherwise><xsl:value-of select="atom:id"/></xsl:otherwise>
          </xsl:choose>
        </xsl:attribute>
        <link><xsl:value-of select="$home"/></link>
        <description><xsl:call-template name="plain"><xsl:with-param name="text" select="$tagline"/></xsl:call-template></description>
        <dc:date><xsl:value-of select="atom:updated"/></dc:date>
        <xsl:for-each select="@xml:lang"><dc:language><xsl:value-of select="."/></dc:language></xsl:for-each>
        <xsl:apply-templates select="*[not(self::atom:entry)]"/>
        <xsl:if test="$picture"><image rdf:resource="{$picture}"/></xsl:if>
        <items>
          <rdf:Seq><xsl:for-each select="atom:entry/atom:id"><rdf:li rdf:resource="{.}"/></xsl:for-each></rdf:Seq>
        </items>
      </channel>
      <xsl:if test="$picture">
        <image rdf:about="{$picture}">
          <xsl:apply-templates select="atom:title"/>
          <url><xsl:value-of select="$picture"/></url>
          <link><xsl:value-of select="$home"/></link>
        </image>
      </xsl:if>
      <xsl:text>&#10;</xsl:text>
      <xsl:apply-templates select="atom:entry"/>
    </rdf:RDF>
  </xsl:template>

  <xsl:template match="atom:entry">
    <item rdf:about="{atom:id}">
      <link><xsl:call-template name="web-link"/></link>
      <xsl:for-each select="@sw:excerpt"><description><xsl:call-template name="excerpt"/></description></xsl:for-each>
      <xsl:apply-templates/>
    </item>
    <xsl:text>&#10;</xsl:text>
  </xsl:template>

  <!-- Atom that has no template is left out. -->
  <xsl:template match="atom:*"/>

  <xsl:template match="atom:title">
    <title><xsl:call-template name="title"/></title>
  </xsl:template>

  <xsl:template match="atom:published">
    <dc:date><xsl:apply-templates/></dc:date>
  </xsl:template>

  <xsl:template match="atom:author">
    <dc:creator><xsl:value-of select="atom:name"/></dc:creator>
  </xsl:template>

  <xsl:template match="atom:contributor">
    <dc:contributor><xsl:value-of select="atom:name"/></dc:contributor>
  </xsl:template>

  <xsl:template match="atom:category">
    <dc:subject><xsl:value-of select="@term"/></dc:subject>
  </xsl:template>

  <xsl:template match="atom:rights">
    <dc:rights><xsl:apply-templates/></dc:rights>
  </xsl:template>

  <xsl:template match="atom:source">
    <dc:publisher><xsl:value-of select="atom:title"/></dc:publisher>
  </xsl:template>

  <xsl:template match="atom:link[@rel = 'enclosure']">
    <enc:enclosure xmlns:enc="http://purl.oclc.org/net/rss_2.0/enc#" rdf:resource="{@href}">
      <xsl:for-each select="@type | @length">
        <xsl:attribute name="enc:{name()}"><xsl:value-of select="."/></xsl:attribute>
      </xsl:for-each>
    </enc:enclosure>
  </xsl:template>

  <xsl:template match="atom:content">
    <xsl:if test="node()"><content:encoded><xsl:apply-templates/></content:encoded></xsl:if>
  </xsl:template>

  <xsl:template match="atom:summary">
    <xsl:if test="not(../atom:content/node())"><content:encoded><xsl:apply-templates/></content:encoded></xsl:if>
  </xsl:template>
</xsl:stylesheet>
