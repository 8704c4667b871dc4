// Xapian, which EPrints searches with, as a peer for scale.bench.ts.
//
//   xapian index DB    Each line of the input is a record, in six parts between tabs: title, authors,
//                      subjects, abstract, details, and its facet values between bars.
//   xapian search DB   Each line is "all" or "most", "facets" or "plain", and a query, between tabs.
//                      It prints the milliseconds and the number of hits for each.
#include <algorithm>
#include <chrono>
#include <iostream>
#include <map>
#include <sstream>
#include <string_view>
#include <unordered_map>
#include <vector>
#include <xapian.h>

using namespace std;

static vector<string> split(const string &line) {
  vector<string> parts;
  istringstream in(line);
  for (string part; getline(in, part, '\t');) parts.push_back(part);
  return parts;
}

// Xapian's own spy takes one value a slot. With all of them in one slot it reads one stream, not seven.
struct FacetSpy : Xapian::MatchSpy {
  unordered_map<string, unsigned> counts;

  void operator()(const Xapian::Document &document, double) override {
    const string values = document.get_value(0);
    for (size_t at = 0, end; at < values.size(); at = end + 1) {
      end = min(values.find('|', at), values.size());
      counts[values.substr(at, end - at)]++;
    }
  }

  // The ten commonest of each facet, whose number a value begins with.
  size_t commonest() const {
    map<char, vector<pair<unsigned, string_view>>> facets;
    for (const auto &[value, count] : counts) facets[value[0]].emplace_back(count, value);
    size_t shown = 0;
    for (auto &[_, values] : facets) {
      const size_t most = min<size_t>(10, values.size());
      partial_sort(values.begin(), values.begin() + most, values.end(), greater<>());
      shown += most;
    }
    return shown;
  }
};

// Only stems, and no positions: the queries that are compared need no more.
static void addRecords(const string &path) {
  Xapian::WritableDatabase database(path, Xapian::DB_CREATE_OR_OPEN | Xapian::DB_NO_SYNC);
  Xapian::TermGenerator generator;
  generator.set_stemmer(Xapian::Stem("english"));
  generator.set_stemming_strategy(Xapian::TermGenerator::STEM_ALL);
  generator.set_flags(Xapian::TermGenerator::FLAG_CJK_NGRAM);
  const unsigned weights[] = {3, 2, 2, 1, 1};
  for (string line; getline(cin, line);) {
    const auto parts = split(line);
    Xapian::Document document;
    generator.set_document(document);
    for (int field = 0; field < 5; field++)
      generator.index_text_without_positions(parts.at(field), weights[field]);
    document.set_data(parts.at(0));
    document.add_value(0, parts.at(5));
    database.add_document(document);
  }
  database.commit();
}

static void answer(const string &path) {
  Xapian::Database database(path);
  Xapian::QueryParser parser;
  parser.set_stemmer(Xapian::Stem("english"));
  parser.set_stemming_strategy(Xapian::QueryParser::STEM_ALL);
  for (string line; getline(cin, line);) {
    const auto parts = split(line);
    const bool byMost = parts.at(0) == "most", withFacets = parts.at(1) == "facets";
    const auto start = chrono::steady_clock::now();
    parser.set_default_op(byMost ? Xapian::Query::OP_OR : Xapian::Query::OP_AND);
    Xapian::Enquire enquire(database);
    enquire.set_query(parser.parse_query(parts.at(2), 0));
    // Kepler too keeps the hits that have 30% of the best score.
    if (byMost) enquire.set_cutoff(30);
    FacetSpy spy;
    if (withFacets) enquire.add_matchspy(&spy);
    const auto hits = enquire.get_mset(0, 10, withFacets ? database.get_doccount() : 0);
    size_t shown = spy.commonest();
    for (auto hit = hits.begin(); hit != hits.end(); ++hit) shown += !hit.get_document().get_data().empty();
    const chrono::duration<double, milli> took = chrono::steady_clock::now() - start;
    cout << took.count() << '\t' << hits.get_matches_estimated() << '\t' << shown << endl;
  }
}

int main(int count, char **arguments) {
  if (count != 3) return 2;
  (string(arguments[1]) == "index" ? addRecords : answer)(arguments[2]);
}
