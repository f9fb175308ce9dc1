<?xml version="1.0" encoding="UTF-8"?>
<rss version="0.91"><channel><title>F</title><link>index.html</link><description>F</description><language>und</language><lastBuildDate>Wed, 01 Jan 2020 00:00:00 GMT</lastBuildDate>
<item><title>one</title><link>http://e.example/1</link></item>
</channel></rss>
