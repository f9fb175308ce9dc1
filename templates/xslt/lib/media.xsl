<?xml version="1.0" encoding="UTF-8"?>
<!-- What an entry carries besides its text: a picture, a player, files. -->
<xsl:stylesheet version="1.0" xmlns="http://www.w3.org/1999/xhtml"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:a="http://www.w3.org/2005/Atom"
    xmlns:sw="urn:schwag:v1" exclude-result-prefixes="a sw">

  <xsl:template name="enclosures">
    <xsl:variable name="files" select="a:link[@rel = 'enclosure']"/>
    <xsl:variable name="pictures" select="$files[starts-with(@type, 'image/')]"/>
    <!-- Further audio and video files are mostly the same thing in another format. -->
    <xsl:variable name="player" select="$files[starts-with(@type, 'audio/') or starts-with(@type, 'video/')][1]"/>
    <!-- What the text shows itself is not shown again. -->
    <xsl:choose>
      <xsl:when test="$player and not(contains((a:summary | a:content)[last()], concat('src=&quot;', $player/@href)))">
        <xsl:apply-templates select="$player" mode="player"/>
      </xsl:when>
      <xsl:when test="@sw:illustrated"/>
      <xsl:when test="$pictures">
        <div class="pictures"><xsl:apply-templates select="$pictures/@href" mode="picture"/></div>
      </xsl:when>
      <xsl:when test="@sw:image"><xsl:call-template name="thumbnail"/></xsl:when>
    </xsl:choose>
    <xsl:if test="count($files) > count($pictures)">
      <ul class="files" lang="en">
        <xsl:apply-templates select="$files[not(starts-with(@type, 'image/'))]" mode="file"/>
      </ul>
    </xsl:if>
  </xsl:template>

  <!-- The title leads to the same place, so keyboards and screen readers skip this link. -->
  <xsl:template name="thumbnail">
    <a class="pictures" tabindex="-1" aria-hidden="true">
      <xsl:copy-of select="a:link[@rel = 'alternate'][1]/@href"/>
      <xsl:apply-templates select="@sw:image" mode="picture"/>
    </a>
  </xsl:template>

  <xsl:template match="@*" mode="picture">
    <img src="{.}" alt="{../@title}" loading="lazy" referrerpolicy="no-referrer"/>
  </xsl:template>

  <xsl:template match="a:link" mode="player">
    <div class="player">
      <xsl:choose>
        <xsl:when test="starts-with(@type, 'audio/')">
          <xsl:apply-templates select="../@sw:image" mode="picture"/>
          <audio src="{@href}" controls="controls" preload="none"/>
        </xsl:when>
        <xsl:otherwise>
          <video src="{@href}" controls="controls" preload="none">
            <xsl:for-each select="../@sw:image">
              <xsl:attribute name="poster"><xsl:value-of select="."/></xsl:attribute>
            </xsl:for-each>
          </video>
        </xsl:otherwise>
      </xsl:choose>
    </div>
  </xsl:template>

  <xsl:template match="a:link" mode="file">
    <li>
      <a href="{@href}">
        <xsl:choose>
          <xsl:when test="@title"><xsl:value-of select="@title"/></xsl:when>
          <xsl:when test="starts-with(@type, 'audio/')">Audio file</xsl:when>
          <xsl:when test="starts-with(@type, 'video/')">Video file</xsl:when>
          <xsl:otherwise>Attachment</xsl:otherwise>
        </xsl:choose>
      </a>
      <xsl:if test="@type"> · <xsl:value-of select="@type"/></xsl:if>
      <!-- A tiny length is a placeholder: RSS demands one even where it is unknown. -->
      <xsl:choose>
        <xsl:when test="@length >= 1000000"> · <xsl:value-of select="format-number(@length div 1000000, '0.#')"/> MB</xsl:when>
        <xsl:when test="@length >= 1000"> · <xsl:value-of select="round(@length div 1000)"/> kB</xsl:when>
      </xsl:choose>
    </li>
  </xsl:template>
</xsl:stylesheet>
