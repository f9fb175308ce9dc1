<?xml version="1.0" encoding="UTF-8"?>
<rss version="0.91"><channel><title>T</title><link>index.html</link><description>T</description><language>und</language><lastBuildDate>Wed, 01 Jan 2020 00:00:00 GMT</lastBuildDate>
<item><title>one</title><link>http://127.0.0.1:40265/#1</link><description>http://127.0.0.1:40265/&amp;u=1</description></item>
</channel></rss>
