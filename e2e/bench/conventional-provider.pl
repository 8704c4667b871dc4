# A conventional OAI-PMH provider to compare with: conventional-provider.pl RECORDS.json PORT
# Its records lie in memory, so that no database slows it down.
use strict;
use warnings;

package Catmandu::Store::Listed;
use Catmandu::Hits;
use Cpanel::JSON::XS;
use Moo;

my $records = decode_json(do { local (@ARGV, $/) = $ARGV[0]; <> });

sub bag    { shift }
sub id_key { '_id' }

sub search {
    my (undef, %query) = @_;
    my ($start, $limit) = ($query{start} // 0, $query{limit});
    my @hits = grep {defined} @$records[$start .. $start + $limit - 1];
    Catmandu::Hits->new(start => $start, limit => $limit, total => scalar @$records, hits => \@hits);
}

package main;
use Catmandu;
use Dancer;
use Dancer::Plugin::Catmandu::OAI;

my $template = <<'XML';
<oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:title>[% title | xml %]</dc:title>
[% FOREACH name IN creators %]<dc:creator>[% name | xml %]</dc:creator>[% END %]
[% FOREACH subject IN subjects %]<dc:subject>[% subject | xml %]</dc:subject>[% END %]
<dc:description>[% description | xml %]</dc:description>
<dc:date>[% date %]</dc:date><dc:type>[% type %]</dc:type><dc:language>[% language %]</dc:language>
<dc:identifier>[% identifier | xml %]</dc:identifier><dc:source>[% source | xml %]</dc:source>
</oai_dc:dc>
XML

{
    no warnings 'redefine';
    *Catmandu::store = sub { Catmandu::Store::Listed->new };
}
set server => '127.0.0.1', port => $ARGV[1], charset => 'UTF-8';
oai_provider '/oai',
    repositoryIdentifier => 'corpus',
    datestamp_field      => 'datestamp',
    limit                => 500,
    metadata_formats     => [{metadataPrefix => 'oai_dc', template => \$template}];
dance;
