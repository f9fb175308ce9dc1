<?xml version="1.0" encoding="UTF-8"?>
<!-- RSS 0.91 as Netscape specified it, which requires its DTD. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:import href="../feed/rss091.xml.xsl"/>
  <xsl:output doctype-public="-//Netscape Communications//DTD RSS 0.91//EN"
              doctype-system="http://my.netscape.com/publish/formats/rss-0.91.dtd"/>
</xsl:stylesheet>
