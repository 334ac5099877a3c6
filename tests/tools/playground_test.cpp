// The server over a real socket, with a stand-in for the sample. browser/ runs the real one.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <httplib.h>

#include <nlohmann/json.hpp>
#include <thread>
#include <utility>

#include "platforms/host/error.hpp"
#include "tools/playground/server.hpp"
#include "tools/playground/typed_keys.hpp"

namespace hipladder::playground {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr const char* json_type = "application/json";

json good_sort() {
  return {{"device", 1}, {"log2length", 10}, {"type", "f64"}, {"rungs", {"wave", "xor"}}};
}

class Playground : public testing::Test {
 protected:
  ~Playground() override {
    // The answer also shows that the server is listening, without which stop() would do nothing.
    EXPECT_EQ(status_of(client().Get("/")), 200) << "the server must live on";
    server_.stop();
    serving_.join();
  }

  Backend backend() {
    const auto sort = [this](const Options& options, const SortOptions& settings) {
      during_sort_(options, settings);
      Report report;
      report.variants = {{"xor", 55, 1.5, 1, 0, "index 7 is wrong"}};
      return report;
    };
    return {std::vector<DeviceInfo>(2), true, Ideas{{"xor", ""}, {"wave", ""}}, 8, 12, sort};
  }

  [[nodiscard]] httplib::Client client() const {
    httplib::Client client("127.0.0.1", server_.port());
    client.set_read_timeout(600);
    return client;
  }

  [[nodiscard]] httplib::Result sort(const json& request,
                                     const httplib::Headers& headers = {}) const {
    return client().Post("/api/sort", headers, request.dump(), json_type);
  }

  [[nodiscard]] httplib::Result network(const json& keys, const json& workgroup) const {
    return client().Post("/api/network", json{{"keys", keys}, {"workgroup", workgroup}}.dump(),
                         json_type);
  }

  static int status_of(const httplib::Result& result) { return result ? result->status : 0; }

  static void expect_refusal(const httplib::Result& result, int status, const std::string& words) {
    ASSERT_EQ(status_of(result), status) << words;
    EXPECT_THAT(json::parse(result->body).at("error").get<std::string>(), HasSubstr(words));
  }

  std::function<void(const Options&, const SortOptions&)> during_sort_ = [](auto&, auto&) {};
  Server server_{backend(), 0};
  std::thread serving_{&Server::serve, &server_};
};

TEST_F(Playground, ServesThePageAndNothingElse) {
  const auto page = client().Get("/");
  ASSERT_EQ(status_of(page), 200);
  EXPECT_THAT(page->body, testing::EndsWith("</html>\n"));
  EXPECT_THAT(page->get_header_value("Content-Security-Policy"), HasSubstr("default-src 'self'"));
  expect_refusal(client().Get("/CMakeLists.txt"), 404, "no such page");
  expect_refusal(client().Get("/../main.cpp"), 404, "no such page");
}

TEST_F(Playground, RunsWhatWasChosenAndReportsItsVerdict) {
  during_sort_ = [](const Options& options, const SortOptions& settings) {
    EXPECT_EQ(options.device, 1U);
    EXPECT_EQ(options.variants, "wave,xor");
    EXPECT_EQ(settings.length, 1024U);
    EXPECT_EQ(settings.type, KeyType::f64);
  };
  const auto result = sort(good_sort());
  ASSERT_EQ(status_of(result), 200);
  EXPECT_EQ(json::parse(result->body).at("variants").at(0).at("failure"), "index 7 is wrong");
}

TEST_F(Playground, NamesTheFaultOfABadSort) {
  during_sort_ = [](auto&, auto&) { ADD_FAILURE() << "a bad request reached the device"; };
  const auto expect_bad = [&](const char* name, const json& value, const char* words) {
    json request = good_sort();
    request[name] = value;
    expect_refusal(sort(request), 400, words);
  };
  for (const json& size : json{13, -1, 2.5, "8", nullptr, 4294967304U}) {
    expect_bad("log2length", size, "from 0 to 12");
  }
  expect_bad("device", 2, "from 0 to 1");
  expect_bad("type", "f16", "not 'f16'");
  expect_bad("rungs", json::array(), "at least one rung");
  expect_bad("rungs", {"xor", "quick"}, "not 'quick'");
  expect_bad("rungs", {1, 2}, "Unknown rung");
  expect_refusal(sort(json::object()), 400, "has no \"device\"");
  expect_refusal(client().Post("/api/sort", "{\xff", json_type), 400, "not a JSON object");
}

TEST_F(Playground, SortsAgainAfterTheRuntimeFails) {
  during_sort_ = [](auto&, auto&) { throw Error(ExitCode::runtime_failure, "out of memory"); };
  expect_refusal(sort(good_sort()), 500, "out of memory");
  during_sort_ = [](auto&, auto&) {};
  EXPECT_EQ(status_of(sort(good_sort())), 200);
}

TEST_F(Playground, RunsOneSortAtATime) {
  bool is_first = true;
  during_sort_ = [&](auto&, auto&) {
    if (!std::exchange(is_first, false)) return;
    expect_refusal(sort(good_sort()), 409, "busy");
    EXPECT_EQ(status_of(network("2 1", 1)), 200);
  };
  EXPECT_EQ(status_of(sort(good_sort())), 200);
  EXPECT_FALSE(is_first);
}

TEST_F(Playground, ShowsProgressAndCancelsOnlyTheSortThatIsRunning) {
  const auto running = [&] { return json::parse(client().Get("/api/progress")->body).at("rung"); };
  const auto cancel = [&] { return status_of(client().Post("/api/cancel", "{}", json_type)); };
  during_sort_ = [&](const Options& options, auto&) {
    options.before_run("xor");
    EXPECT_EQ(running(), "xor");
    EXPECT_EQ(cancel(), 200);
    options.before_run("wave");
    ADD_FAILURE() << "the sort went on";
  };
  expect_refusal(sort(good_sort()), 409, "cancelled");
  EXPECT_EQ(running(), nullptr);

  EXPECT_EQ(cancel(), 200);
  during_sort_ = [](const Options& options, auto&) { options.before_run("xor"); };
  EXPECT_EQ(status_of(sort(good_sort())), 200);
}

TEST_F(Playground, RefusesAForeignHostOrOrigin) {
  during_sort_ = [](auto&, auto&) { ADD_FAILURE() << "a foreign request reached the device"; };
  for (const char* host : {"example.com", "127.0.0.1.example.com", "localhost:80@example.com"}) {
    expect_refusal(client().Get("/", {{"Host", host}}), 403, "own page");
  }
  for (const char* origin : {"http://example.com", "null", "http://127.0.0.1:1"}) {
    expect_refusal(sort(good_sort(), {{"Origin", origin}}), 403, "own page");
  }
}

TEST_F(Playground, AcceptsItsOwnPageThroughATunnel) {
  EXPECT_EQ(
      status_of(sort(good_sort(), {{"Host", "localhost:9"}, {"Origin", "http://localhost:9"}})),
      200);
}

TEST_F(Playground, CapsTheBody) {
  std::string body = good_sort().dump();
  body.resize(max_body_bytes, ' ');
  EXPECT_EQ(status_of(client().Post("/api/sort", body, json_type)), 200);
  expect_refusal(client().Post("/api/sort", body + ' ', json_type), 413, "4096 bytes");
  // Newer releases of cpp-httplib refuse this themselves, as it states a length too.
  EXPECT_THAT(status_of(sort(good_sort(), {{"Transfer-Encoding", "chunked"}})),
              testing::AnyOf(411, 400));
  expect_refusal(sort(good_sort(), {{"Content-Encoding", "gzip"}}), 415, "compressed");
}

TEST_F(Playground, ClosesEachConnection) {
  httplib::Client persistent = client();
  persistent.set_keep_alive(true);
  const auto page = persistent.Get("/");
  ASSERT_TRUE(page);
  EXPECT_EQ(page->get_header_value("Connection"), "close");
}

TEST_F(Playground, RefusesAPortInUse) {
  EXPECT_THAT([&] { Server(backend(), server_.port()); },
              ThrowsMessage<Error>(HasSubstr("in use")));
}

TEST_F(Playground, GivesTheNetworkOfTheTypedKeys) {
  const auto result = network("5, 1, 3", 1);
  ASSERT_EQ(status_of(result), 200);
  const json answer = json::parse(result->body);
  EXPECT_EQ(answer.at("keys").at(0), (json{{"text", "5"}, {"rank", 2}}));
  EXPECT_EQ(answer.at("launches").at(1), json::parse(R"({"kind": "big_flip", "passes": [{
      "name": "stage 1, pass 0: flip of height 4", "columns": 1,
      "comparators": [{"low": 1, "high": 2, "column": 0}]}]})"));
}

TEST_F(Playground, NamesTheFaultOfABadNetwork) {
  std::string too_many;
  for (unsigned key = 0; key <= max_typed_keys; ++key) too_many += "1 ";
  expect_refusal(network(too_many, 2), 400, "1 to 32 keys, not 33");
  expect_refusal(network(" ", 2), 400, "1 to 32 keys, not 0");
  expect_refusal(network("1 two", 2), 400, "`two` is not a number");
  expect_refusal(network("1,000 2,500", 2), 400, "`1,000` is ambiguous");
  expect_refusal(network("1e999", 2), 400, "out of range");
  expect_refusal(network("9007199254740993", 2), 400, "longer than 15");
  expect_refusal(network({1, 2}, 2), 400, "must be a string");
  expect_refusal(network("1 2", 0), 400, "from 1 to 1024");
  expect_refusal(network("1 2", 3), 400, "power of two");
}

TEST_F(Playground, CarriesTheRecordedTimes) {
  const auto result = client().Get("/api/recorded");
  ASSERT_EQ(status_of(result), 200);
  const json rung = json::parse(result->body).at("/gpus/0/jobs/0/rungs/0"_json_pointer);
  EXPECT_EQ(rung.at("name"), "stage-pass");
  EXPECT_GT(rung.at("milliseconds"), 0);
}

TEST(Recorded, LeavesOutAGpuThatDidNotSort) {
  EXPECT_EQ(answer_recorded({}), R"({"gpus":[]})");
  EXPECT_EQ(answer_recorded({{"a.json", R"({"device": "A", "samples": {"top_k": []}})"},
                             {"b.json", R"({"device": "B", "samples": {"bitonic_sort": []}})"}}),
            R"({"gpus":[{"device":"B","jobs":[]}]})");
}

TEST(TypedKeys, RankInTheOrderOfTheSorts) {
  std::vector<unsigned> ranks;
  for (const TypedKey& key : read_typed_keys("nan 10 -0.0 inf 9 0 -nan -inf").keys) {
    ranks.push_back(key.rank);
  }
  EXPECT_THAT(ranks, ElementsAre(6, 4, 1, 5, 3, 1, 6, 0));
}

}  // namespace
}  // namespace hipladder::playground
