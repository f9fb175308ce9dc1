<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xmlns:sw="urn:schwag:v1" xml:lang="en"><id>urn:uuid:d3841e23-745b-8c51-b0d2-8c55c158173c</id><title>T: status</title><updated>2030-01-01T10:00:00Z</updated><link rel="self" href="atom.xml" type="application/atom+xml"/><link rel="alternate" href="index.html" type="text/html"/><author><name>schwag</name></author>
</feed>
