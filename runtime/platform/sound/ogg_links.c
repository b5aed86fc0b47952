#include "ogg_links.h"

#include <ogg/ogg.h>

#include "assets.h"

// What follows the last link is ignored, since some programs put tags there.
static const char *read_pages(ogg_sync_state *pages, OggLinks *links) {
  int offset = 0, open_streams = 0;
  int64_t granule = 0;
  long length;
  for (ogg_page page; (length = ogg_sync_pageseek(pages, &page)) > 0;) {
    offset += (int)length;
    open_streams += (ogg_page_bos(&page) != 0) - (ogg_page_eos(&page) != 0);
    if (open_streams == 0) array_push(HEAP, links->ends, offset);
    int64_t earlier = granule;
    granule = MAX(granule, ogg_page_granulepos(&page));
    links->last_page_granules = granule - earlier;
  }
  if (links->ends.count > 0 && open_streams == 0) return NULL;
  return asset_problem("it is a damaged Ogg file: the page at byte %d is %s", offset,
                       length < 0 ? "corrupt" : "cut short");
}

const char *ogg_find_links(const char *bytes, size_t size, OggLinks *links) {
  ogg_sync_state pages;
  ogg_sync_init(&pages);
  char *buffer = ogg_sync_buffer(&pages, (long)size);
  if (!buffer) return "there is no memory for it";
  memcpy(buffer, bytes, size);
  ogg_sync_wrote(&pages, (long)size);
  const char *problem = read_pages(&pages, links);
  ogg_sync_clear(&pages);
  return problem;
}
