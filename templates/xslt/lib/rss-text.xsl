<?xml version="1.0" encoding="UTF-8"?>
<!-- What every version of RSS needs: plain text, limits and links. -->
<xsl:stylesheet version="1.0"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:atom="http://www.w3.org/2005/Atom"
    xmlns:sw="urn:schwag:v1"
    xmlns:str="http://exslt.org/strings"
    exclude-result-prefixes="atom sw str">

  <!-- The channel's page, which is relative if the site has no base URL. For a
       feed that names none, convert gives the feed's own address. -->
  <xsl:variable name="home" select="string((/atom:feed/@sw:origin | /atom:feed/atom:link[@rel = 'alternate'][1]/@href)[last()])"/>

  <!-- A channel must have a description. -->
  <xsl:variable name="tagline" select="string((/atom:feed/atom:title | /atom:feed/atom:subtitle)[last()])"/>

  <!-- The channel's picture: its logo, or else its icon. -->
  <xsl:variable name="picture" select="string((/atom:feed/atom:icon | /atom:feed/atom:logo)[last()])"/>

  <!-- Plain text, cut to $max characters if there is a limit. The RSS Best
       Practices Profile asks for hexadecimal references, which tell a reader
       that "<T>" is not markup. -->
  <xsl:template name="plain">
    <xsl:param name="text" select="."/>
    <xsl:param name="max" select="0"/>
    <xsl:choose>
      <xsl:when test="$max and string-length($text) > $max">
        <xsl:call-template name="plain">
          <xsl:with-param name="text" select="concat(substring($text, 1, $max - 1), '…')"/>
        </xsl:call-template>
      </xsl:when>
      <xsl:when test="contains($text, '&amp;') or contains($text, '&lt;')">
        <xsl:value-of disable-output-escaping="yes" select="str:replace(str:replace(str:replace(
            string($text), '&amp;', '&amp;#x26;'), '&lt;', '&amp;#x3C;'), '>', '&amp;#x3E;')"/>
      </xsl:when>
      <xsl:otherwise><xsl:value-of select="$text"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- The same for the current element, uncut, and quicker where nothing needs escaping. -->
  <xsl:template name="title">
    <xsl:choose>
      <xsl:when test="contains(., '&amp;') or contains(., '&lt;')"><xsl:call-template name="plain"/></xsl:when>
      <xsl:otherwise><xsl:apply-templates/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- The current sw:excerpt as a plain description. Most readers parse that as
       HTML anyway, so an invisible word joiner keeps a "<" from opening a tag. -->
  <xsl:template name="excerpt">
    <xsl:choose>
      <xsl:when test="contains(., '&lt;')">
        <xsl:call-template name="plain">
          <xsl:with-param name="text" select="str:replace(str:replace(string(), '&lt;', '&lt;&#x2060;'), '&#x2060; ', ' ')"/>
          <xsl:with-param name="max" select="500"/>
        </xsl:call-template>
      </xsl:when>
      <xsl:otherwise><xsl:value-of select="."/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- The link of an item that must have one. RSS 0.9x and 1.0 allow only web
       and FTP addresses, of at most 500 characters. Failing the entry's own, it
       is its enclosure, its place on our page, or the site that it came from. -->
  <xsl:template name="web-link">
    <xsl:variable name="own" select="string(atom:link[@rel = 'alternate'][1]/@href)"/>
    <xsl:choose>
      <xsl:when test="starts-with($own, 'http') and string-length($own) &lt;= 500">
        <xsl:value-of select="$own"/>
      </xsl:when>
      <xsl:otherwise><xsl:call-template name="other-web-link"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template name="other-web-link">
    <xsl:variable name="usable" select="(. | atom:source)/atom:link[@rel = 'alternate' or @rel = 'enclosure']
        [starts-with(@href, 'http') or starts-with(@href, 'ftp:')][string-length(@href) &lt;= 500]"/>
    <xsl:choose>
      <xsl:when test="$usable[parent::atom:entry]">
        <xsl:value-of select="$usable[parent::atom:entry]/@href"/>
      </xsl:when>
      <xsl:when test="../@sw:url and @sw:anchor">
        <xsl:value-of select="concat(../@sw:url, 'index.html#', @sw:anchor)"/>
      </xsl:when>
      <xsl:when test="$usable"><xsl:value-of select="$usable/@href"/></xsl:when>
      <xsl:otherwise><xsl:value-of select="$home"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>
</xsl:stylesheet>
