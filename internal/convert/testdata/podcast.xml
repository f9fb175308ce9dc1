<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="en-GB"
    xmlns:it="http://www.itunes.com/dtds/podcast-1.0.dtd" xmlns:x="http://example.org/x" xmlns:y="http://example.org/y"
    xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
  <id>urn:example:tides</id>
  <title>Tides &amp; Currents, the programme of the Harbour Radio Club</title>
  <subtitle>High water, weekly</subtitle>
  <updated>2029-12-20T08:00:00+01:00</updated>
  <link href="https://tides.example/"/>
  <logo>https://tides.example/logo.png</logo>
  <rights>© Harbour Radio Club</rights>
  <author><name>Radio Club</name><email>club@tides.example</email></author>
  <it:image href="https://tides.example/cover.png"/>
  <it:owner><it:name>Radio Club</it:name></it:owner>
  <entry>
    <id>urn:example:2</id>
    <title>Vec&lt;T&gt; &amp;amp; the &lt;dialog&gt; ]]&gt; café</title>
    <published>2029-12-19T09:00:00Z</published>
    <updated>2029-12-20T07:00:00Z</updated>
    <link href="https://tides.example/2"/>
    <link rel="enclosure" href="https://tides.example/2.mp3" type="audio/mpeg" length="3000000000"/>
    <author><name>Night Desk</name></author>
    <author><name>Day Desk</name></author>
    <category term="springs" scheme="https://tides.example/tags"/>
    <summary type="html">Why &lt;b&gt;a &amp;lt; b&lt;/b&gt; in &amp;lt;script&amp;gt;</summary>
    <content type="html">&lt;p&gt;The whole &lt;a href="https://tides.example/notes"&gt;story&lt;/a&gt;.&lt;/p&gt;</content>
    <it:duration>1:02:03</it:duration>
    <x:swim y:unit="m">about <x:n>1500</x:n> in all</x:swim>
    <x:mixed>one <x:n>two</x:n></x:mixed>
    <x:empty kind="plain"/>
    <x:see rdf:resource="https://tides.example/more"/>
    <rdf:Description>not a property</rdf:Description>
  </entry>
  <entry>
    <id>https://tides.example/1</id>
    <title>Neaps</title>
    <updated>2029-12-12T09:00:00Z</updated>
    <link href="https://tides.example/1"/>
    <link rel="enclosure" href="https://tides.example/1.ogg"/>
    <link rel="enclosure" href="https://tides.example/1.mp3" type="audio/mpeg"/>
  </entry>
</feed>
