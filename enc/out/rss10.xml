<?xml version="1.0" encoding="UTF-8"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/" xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:dc="http://purl.org/dc/elements/1.1/"><channel rdf:about="urn:uuid:bea8c259-2a1c-828d-95a4-a8782febd095"><link>index.html</link><description>T</description><dc:date>2020-01-01T00:00:00Z</dc:date><title>T</title><items><rdf:Seq><rdf:li rdf:resource="urn:n"/><rdf:li rdf:resource="urn:uuid:270202dd-e7c7-83ed-8649-332e550419bb"/></rdf:Seq></items></channel>
<item rdf:about="urn:n"><link>http://e.example/n</link><title>new</title><dc:date>2020-01-01T00:00:00Z</dc:date><dc:creator>F</dc:creator><dc:publisher>F</dc:publisher></item>
<item rdf:about="urn:uuid:270202dd-e7c7-83ed-8649-332e550419bb"><link>http://e.example/1</link><title>one</title><dc:date>2020-01-01T00:00:00Z</dc:date><dc:creator>F</dc:creator><dc:publisher>F</dc:publisher></item>
</rdf:RDF>
