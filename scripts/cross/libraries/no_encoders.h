// Perigee only reads sounds. With these calls gone from libsndfile, the linker drops three encoders and their tables.
#pragma once

#include <FLAC/stream_encoder.h>
#include <opus/opus_multistream.h>
#include <vorbis/vorbisenc.h>

// FLAC defines these, which some of libsndfile's files declare as an enum.
#undef false
#undef true

#define FLAC__stream_encoder_delete(...) ((void)0)
#define FLAC__stream_encoder_finish(...) 0
#define FLAC__stream_encoder_init_stream(...) FLAC__STREAM_ENCODER_INIT_STATUS_ENCODER_ERROR
#define FLAC__stream_encoder_new() NULL
#define FLAC__stream_encoder_process_interleaved(...) 0
#define opus_multistream_encode_float(...) OPUS_UNIMPLEMENTED
#define opus_multistream_encoder_create(...) NULL
#define opus_multistream_encoder_ctl(...) OPUS_UNIMPLEMENTED
#define opus_multistream_surround_encoder_create(...) NULL
#define vorbis_analysis(...) OV_EIMPL
#define vorbis_analysis_blockout(...) OV_EIMPL
#define vorbis_encode_init_vbr(...) OV_EIMPL
