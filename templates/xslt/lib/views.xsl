<?xml version="1.0" encoding="UTF-8"?>
<!-- Links to the node's other files: in the head for feed readers, and beside the
     page for people. -->
<xsl:stylesheet version="1.0" xmlns="http://www.w3.org/1999/xhtml"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:sw="urn:schwag:v1" exclude-result-prefixes="sw">

  <xsl:template name="discovery">
    <xsl:for-each select="$context/sw:views/*[@type]">
      <link rel="alternate" type="{@type}" title="{@title}" href="{@href}">
        <xsl:if test="@name = 'index.opml'"><xsl:attribute name="rel">outline</xsl:attribute></xsl:if>
      </link>
    </xsl:for-each>
  </xsl:template>

  <xsl:template name="subscribe">
    <nav class="subscribe" aria-label="Subscribe">
      <h2>Subscribe</h2>
      <ul>
        <xsl:for-each select="$context/sw:views/*[@title]">
          <li><a href="{@href}"><xsl:value-of select="@title"/></a></li>
        </xsl:for-each>
        <xsl:for-each select="$context/sw:node/@feed">
          <li><a class="away" href="{.}">Original feed</a></li>
        </xsl:for-each>
      </ul>
    </nav>
  </xsl:template>
</xsl:stylesheet>
