#include "web_pages.h"

#include "embedded_pages.h"

#define CHUNK_BYTES 8192

/* The page loads nothing from elsewhere, and the browser is told to hold it to that. */
#define CONTENT_POLICY                                                                             \
    "default-src 'self'; connect-src 'self' ws: wss:; img-src 'self' data:; frame-ancestors "      \
    "'none'"

typedef struct Page {
    unsigned status;
    const char *type;
    const unsigned char *bytes;
    size_t size;
} Page;

static Page plain(unsigned status, const char *text)
{
    return (Page){status, "text/plain; charset=utf-8", (const unsigned char *)text, strlen(text)};
}

static const char *type_of(const char *name)
{
    const char *extension = strrchr(name, '.');
    if (strcmp(extension, ".js") == 0)
        return "text/javascript; charset=utf-8";
    if (strcmp(extension, ".css") == 0)
        return "text/css; charset=utf-8";
    return strcmp(extension, ".svg") == 0 ? "image/svg+xml" : "text/html; charset=utf-8";
}

/* Ticks run on this same loop, so being able to answer means that they advance. */
static Page find_page(const Host *host, const char *path)
{
    if (strcmp(path, "/healthz") == 0)
        return plain(HTTP_STATUS_OK, "ok\n");
    if (strcmp(path, "/readyz") == 0)
        return host->stopping ? plain(HTTP_STATUS_SERVICE_UNAVAILABLE, "stopping\n")
                              : plain(HTTP_STATUS_OK, "ready\n");
    if (strcmp(path, "/ws") == 0)
        return plain(HTTP_STATUS_BAD_REQUEST, "This address takes WebSocket connections.\n");
    const char *name = strcmp(path, "/") == 0 ? "index.html" : path + (path[0] == '/');
    for (const EmbeddedFile *file = EMBEDDED_PAGES; file->name; file++)
        if (strcmp(file->name, name) == 0)
            return (Page){HTTP_STATUS_OK, type_of(name), file->bytes, file->size};
    return plain(HTTP_STATUS_NOT_FOUND, "There is no such page.\n");
}

static bool add_header(struct lws *connection, const char *name, const char *value,
                       unsigned char **at, unsigned char *end)
{
    return lws_add_http_header_by_name(connection, (const unsigned char *)name,
                                       (const unsigned char *)value, (int)strlen(value), at,
                                       end) == 0;
}

int web_pages_answer(const Host *host, struct lws *connection, const char *path,
                     WebResponse *response)
{
    bool is_head = lws_hdr_total_length(connection, WSI_TOKEN_HEAD_URI) > 0;
    bool is_get = lws_hdr_total_length(connection, WSI_TOKEN_GET_URI) > 0;
    Page page = is_get || is_head
                    ? find_page(host, path)
                    : plain(HTTP_STATUS_METHOD_NOT_ALLOWED, "Only GET and HEAD are allowed.\n");

    unsigned char buffer[LWS_PRE + 1024];
    unsigned char *start = buffer + LWS_PRE;
    unsigned char *at = start;
    unsigned char *end = buffer + sizeof buffer;
    if (lws_add_http_common_headers(connection, page.status, page.type, page.size, &at, end) != 0 ||
        !add_header(connection, "cache-control:", "no-cache", &at, end) ||
        !add_header(connection, "x-content-type-options:", "nosniff", &at, end) ||
        !add_header(connection, "content-security-policy:", CONTENT_POLICY, &at, end) ||
        lws_finalize_write_http_header(connection, start, &at, end) != 0)
        return -1;
    *response = (WebResponse){page.bytes, is_head ? 0 : page.size, true};
    if (!is_get && !is_head) {
        /* Its body is of no interest, so the connection ends with the answer. */
        web_pages_continue(connection, response);
        return -1;
    }
    lws_callback_on_writable(connection);
    return 0;
}

int web_pages_continue(struct lws *connection, WebResponse *response)
{
    if (!response->under_way)
        return 0;
    unsigned char buffer[LWS_PRE + CHUNK_BYTES];
    size_t size = response->size < CHUNK_BYTES ? response->size : CHUNK_BYTES;
    memcpy(buffer + LWS_PRE, response->bytes, size);
    response->bytes += size;
    response->size -= size;
    response->under_way = response->size > 0;
    if (size > 0 && lws_write(connection, buffer + LWS_PRE, size,
                              response->under_way ? LWS_WRITE_HTTP : LWS_WRITE_HTTP_FINAL) < 0)
        return -1;
    if (!response->under_way)
        return lws_http_transaction_completed(connection) ? -1 : 0;
    lws_callback_on_writable(connection);
    return 0;
}
