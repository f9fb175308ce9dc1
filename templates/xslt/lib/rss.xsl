<?xml version="1.0" encoding="UTF-8"?>
<!-- RSS 0.92, on which 0.93, 0.94 and 2.0 build. Each child of the Atom feed or
     entry meets a template; a later version adds or overrides some. -->
<xsl:stylesheet version="1.0"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:atom="http://www.w3.org/2005/Atom"
    xmlns:sw="urn:schwag:v1"
    exclude-result-prefixes="atom sw">
  <xsl:include href="rss-text.xsl"/>
  <xsl:output encoding="UTF-8" cdata-section-elements="description"/>

  <xsl:template name="channel">
    <title><xsl:call-template name="plain"><xsl:with-param name="text" select="atom:title"/></xsl:call-template></title>
    <link><xsl:value-of select="$home"/></link>
    <description><xsl:value-of select="$tagline"/></description>
    <xsl:for-each select="@xml:lang"><language><xsl:value-of select="."/></language></xsl:for-each>
    <xsl:for-each select="atom:rights"><copyright><xsl:call-template name="plain"/></copyright></xsl:for-each>
    <xsl:for-each select="atom:author[atom:email][1]"><managingEditor><xsl:call-template name="mailbox"/></managingEditor></xsl:for-each>
    <xsl:for-each select="@sw:rfc822"><lastBuildDate><xsl:value-of select="."/></lastBuildDate></xsl:for-each>
    <xsl:if test="$picture">
      <image>
        <url><xsl:value-of select="$picture"/></url>
        <xsl:apply-templates select="atom:title"/>
        <link><xsl:value-of select="$home"/></link>
      </image>
    </xsl:if>
  </xsl:template>

  <xsl:template name="items">
    <xsl:text>&#10;</xsl:text>
    <xsl:for-each select="atom:entry">
      <item>
        <xsl:apply-templates/>
        <xsl:for-each select="atom:link[@rel = 'alternate'][1]"><link><xsl:value-of select="@href"/></link></xsl:for-each>
        <xsl:if test="atom:link[2] or atom:link/@rel != 'alternate'"><xsl:call-template name="further-links"/></xsl:if>
      </item>
      <xsl:text>&#10;</xsl:text>
    </xsl:for-each>
  </xsl:template>

  <!-- Atom that has no template is left out, and so are foreign elements. -->
  <xsl:template match="atom:*"/>
  <xsl:template match="*"><xsl:call-template name="other"/></xsl:template>
  <xsl:template name="other"/>

  <xsl:template match="atom:title">
    <title><xsl:call-template name="title"/></title>
  </xsl:template>

  <xsl:template name="further-links">
    <xsl:for-each select="atom:link[@rel = 'enclosure'][1]"><xsl:call-template name="enclosure"/></xsl:for-each>
  </xsl:template>

  <!-- All three attributes are required; a length of 0 means unknown. -->
  <xsl:template name="enclosure">
    <enclosure url="{@href}" length="0" type="application/octet-stream">
      <xsl:copy-of select="@length | @type"/>
    </enclosure>
  </xsl:template>

  <xsl:template match="atom:category">
    <category>
      <xsl:for-each select="@scheme"><xsl:attribute name="domain"><xsl:value-of select="."/></xsl:attribute></xsl:for-each>
      <xsl:value-of select="@term"/>
    </category>
  </xsl:template>

  <xsl:template match="atom:source">
    <xsl:for-each select="atom:link[@rel = 'self'][1][contains(@href, '://')]">
      <source url="{@href}"><xsl:value-of select="../atom:title"/></source>
    </xsl:for-each>
  </xsl:template>

  <!-- There is one description, so it is the fullest text. -->
  <xsl:template match="atom:summary[not(../atom:content/text())] | atom:content[text()]">
    <description><xsl:apply-templates/></description>
  </xsl:template>

  <xsl:template name="mailbox">
    <xsl:value-of select="concat(atom:email, ' (', atom:name, ')')"/>
  </xsl:template>

  <!-- For versions after 0.92, in the context of an entry's child. -->
  <xsl:template name="pubDate">
    <pubDate><xsl:value-of select="../@sw:rfc822"/></pubDate>
  </xsl:template>

  <xsl:template name="guid">
    <guid>
      <xsl:if test="not(. = ../atom:link[@rel = 'alternate']/@href)">
        <xsl:attribute name="isPermaLink">false</xsl:attribute>
      </xsl:if>
      <xsl:apply-templates/>
    </guid>
  </xsl:template>
</xsl:stylesheet>
