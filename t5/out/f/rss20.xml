<?xml version="1.0" encoding="UTF-8"?>
<rss xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd" xmlns:media="http://search.yahoo.com/mrss/" xmlns:podcast="https://podcastindex.org/namespace/1.0" xmlns:atom="http://www.w3.org/2005/Atom" xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:dc="http://purl.org/dc/elements/1.1/" version="2.0"><channel><title>F</title><link>index.html</link><description><![CDATA[F]]></description><lastBuildDate>Wed, 01 Jan 2020 00:00:00 GMT</lastBuildDate>
<item><guid>http://e.example/1</guid><title>one reposted</title><pubDate>Wed, 01 Jan 2020 00:00:00 GMT</pubDate><dc:creator>F</dc:creator><link>http://e.example/1</link></item>
</channel></rss>
