<?xml version="1.0" encoding="UTF-8"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/" xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:dc="http://purl.org/dc/elements/1.1/"><channel rdf:about="urn:uuid:f30dba34-ec3a-8c35-b1a0-e5ab47d1f66c"><link>index.html</link><description>F</description><dc:date>2020-01-01T00:00:00Z</dc:date><title>F</title><items><rdf:Seq><rdf:li rdf:resource="urn:1"/></rdf:Seq></items></channel>
<item rdf:about="urn:1"><link>http://127.0.0.1:40265/?p=1</link><title>one</title><dc:date>2020-01-01T00:00:00Z</dc:date><dc:creator>F</dc:creator></item>
</rdf:RDF>
