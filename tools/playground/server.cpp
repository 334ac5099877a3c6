#include "tools/playground/server.hpp"

#include <fmt/format.h>
#include <httplib.h>

#include <cerrno>
#include <cstring>
#include <map>
#include <regex>

#include "platforms/host/error.hpp"
#include "tools/playground/page_files.hpp"

namespace hipladder::playground {
namespace {

using httplib::Request;
using httplib::Response;
using Handling = httplib::Server::HandlerResponse;

constexpr const char* loopback = "127.0.0.1";
constexpr const char* json_type = "application/json";

enum Status {
  bad_request = 400,
  forbidden = 403,
  not_found = 404,
  conflict = 409,
  length_required = 411,
  too_large = 413,
  unsupported_encoding = 415,
  server_error = 500,
};

Handling refuse(Response& response, int status, const std::string& message) {
  response.status = status;
  response.set_content(error_json(message), json_type);
  return Handling::Handled;
}

/// Any web page can make a browser send requests here. Its Origin gives it away, or its Host if it
/// has pointed its own name at 127.0.0.1. Any port will do, since `ssh -L` may change it.
bool is_from_own_page(const Request& request) {
  static const std::regex own_host(R"((127\.0\.0\.1|localhost)(:\d{1,5})?)", std::regex::icase);
  const std::string host = request.get_header_value("Host");
  return std::regex_match(host, own_host) &&
         (!request.has_header("Origin") || request.get_header_value("Origin") == "http://" + host);
}

/// Runs before the body is read.
Handling screen(const Request& request, Response& response) {
  if (!is_from_own_page(request)) {
    return refuse(response, forbidden, "Only the playground's own page, on 127.0.0.1, may ask.");
  }
  // cpp-httplib caps a body by its Content-Length, which says nothing of the size of these.
  if (request.has_header("Content-Encoding")) {
    return refuse(response, unsupported_encoding, "The request must not be compressed.");
  }
  const bool has_body = request.method != "GET" && request.method != "HEAD";
  if (request.has_header("Transfer-Encoding") ||
      (has_body && !request.has_header("Content-Length"))) {
    return refuse(response, length_required, "The request must state its length.");
  }
  return Handling::Unhandled;
}

/// Puts words to the refusals that cpp-httplib makes by itself.
Handling explain(const Request& /*request*/, Response& response) {
  if (!response.body.empty()) return Handling::Handled;
  if (response.status == too_large) {
    return refuse(response, too_large,
                  fmt::format("The request is too long: the most is {} bytes.", max_body_bytes));
  }
  return refuse(response, response.status,
                response.status == not_found ? "There is no such page." : "Bad request.");
}

void reply(Response& response, const std::function<std::string()>& answer) {
  try {
    response.set_content(answer(), json_type);
  } catch (const Error& error) {
    refuse(response, error.code() == ExitCode::bad_input ? bad_request : server_error,
           error.what());
  } catch (const Race::Cancelled&) {
    refuse(response, conflict, "The sort was cancelled.");
  } catch (const std::exception& error) {
    refuse(response, server_error, error.what());
  }
}

std::string media_type_of(std::string_view file_name) {
  static const std::map<std::string_view, std::string> types{{".html", "text/html"},
                                                             {".css", "text/css"},
                                                             {".js", "text/javascript"},
                                                             {".svg", "image/svg+xml"}};
  return types.at(file_name.substr(file_name.rfind('.'))) + "; charset=utf-8";
}

void send_page_file(const Request& request, Response& response) {
  const std::string name = request.path == "/" ? "index.html" : request.path.substr(1);
  const auto files = page_files();
  if (const auto file = files.find(name); file != files.end()) {
    // NOLINTNEXTLINE(readability-redundant-string-cstr): older releases take no std::string.
    response.set_content(std::string(file->second), media_type_of(name).c_str());
  } else {
    response.status = not_found;
  }
}

}  // namespace

Server::Server(Backend backend, int port)
    : backend_(std::move(backend)), http_(std::make_unique<httplib::Server>()) {
  http_->set_payload_max_length(max_body_bytes);
  // On a connection that stayed open, the unread body of a refused request would pass for the next.
  http_->set_keep_alive_max_count(1);
  http_->set_default_headers(
      {{"Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"}});
  http_->set_pre_routing_handler(screen);
  http_->set_error_handler(httplib::Server::HandlerWithResponse(explain));
  add_routes();
  bind(port);
}

Server::~Server() = default;

void Server::add_routes() {
  http_->Get("/api/choices", [this](const Request& /*request*/, Response& response) {
    reply(response, [&] { return answer_choices(backend_); });
  });
  http_->Get("/api/recorded", [](const Request& /*request*/, Response& response) {
    reply(response, [] { return answer_recorded(measurement_files()); });
  });
  http_->Post("/api/network", [](const Request& request, Response& response) {
    reply(response, [&] { return answer_network(request.body); });
  });
  http_->Post("/api/sort", [this](const Request& request, Response& response) {
    const std::unique_lock turn(sorting_, std::try_to_lock);
    if (turn) {
      race_.reset();
      reply(response, [&] { return answer_sort(backend_, request.body, race_); });
      race_.reset();
    } else {
      refuse(response, conflict, "The server is busy with another sort. Try again when it ends.");
    }
  });
  http_->Get("/api/progress", [this](const Request& /*request*/, Response& response) {
    reply(response, [&] { return race_.answer_progress(); });
  });
  http_->Post("/api/cancel", [this](const Request& /*request*/, Response& response) {
    reply(response, [&] { return race_.answer_cancel(); });
  });
  http_->Get(R"(/[\w.]{0,64})", send_page_file);
}

void Server::bind(int port) {
  // In place of cpp-httplib's SO_REUSEPORT, with which two servers would share one port unawares.
  http_->set_socket_options([](int socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof(on));
  });
  http_->set_tcp_nodelay(true);

  if (port == 0) {
    port_ = http_->bind_to_any_port(loopback);
  } else if (http_->bind_to_port(loopback, port)) {
    port_ = port;
  }
  if (port_ > 0) return;
  throw Error(ExitCode::bad_input,
              fmt::format("cannot listen on {}:{} ({}); choose another --port, or 0 for a free one",
                          loopback, port, std::strerror(errno)));
}

std::string Server::url() const { return fmt::format("http://{}:{}/", loopback, port_); }

void Server::serve() {
  if (!http_->listen_after_bind()) {
    throw Error(ExitCode::runtime_failure, "could not accept a connection; start it again");
  }
}

void Server::stop() { http_->stop(); }

}  // namespace hipladder::playground
