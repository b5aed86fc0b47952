// tests/sounds/make says what the files hold.
#include <stdio.h>
#include <stdlib.h>

#include "hash.h"
#include "heap.h"
#include "little_endian.h"
#include "sound/loop_join.h"
#include "sound/sound_reader.h"
#include "unit.h"
#include "voices.h"

enum { HERTZ = 200, PEAK = 16384, TONE_FRAMES = FRAMES_PER_SECOND / 5, PLAYED_FRAMES = 3 * FRAMES_PER_SECOND };
enum { ONSET_FRAMES = 300 }; // the tone starts with a step of its own

static const char *const tones[] = {"pcm.wav",    "piped.wav", "ima_adpcm.wav", "ms_adpcm.wav", "tone.flac",
                                    "piped.flac", "tone.ogg",  "tone.opus",     "tone.mp3"};

static char bytes[1 << 16];
static StereoFrame heard[PLAYED_FRAMES];

static AssetContent load(const char *name) {
  char path[64];
  snprintf(path, sizeof path, "tests/sounds/%s", name);
  FILE *file = fopen(path, "rb");
  assert_non_null(file);
  AssetContent content = {.bytes = bytes, .size = fread(bytes, 1, sizeof bytes, file)};
  fclose(file);
  return content;
}

// A ProTracker module of one pattern, which breaks off after two rows of 0.12 s. It holds one note of a sine wave.
static AssetContent make_module(void) {
  enum {
    SAMPLE_HEADER = 42,
    SONG = 950,
    SIGNATURE = 1080,
    PATTERN = 1084,
    ROW = 16,
    SAMPLE = PATTERN + 64 * ROW,
    WAVE = 32
  };
  memset(bytes, 0, sizeof bytes);
  memcpy(bytes + SAMPLE_HEADER, (const char[]){0, WAVE / 2, 0, 64, 0, 0, 0, WAVE / 2}, 8);
  bytes[SONG] = 1;
  memcpy(bytes + SIGNATURE, (const char[]){'M', '.', 'K', '.'}, 4);
  memcpy(bytes + PATTERN, (const uint8_t[]){0x01, 0xac, 0x10, 0}, 4);
  bytes[PATTERN + ROW + 2] = 0x0d;
  for (int i = 0; i < WAVE; i++) bytes[SAMPLE + i] = (char)lround(120 * sin(2 * PI * i / WAVE));
  return (AssetContent){.bytes = bytes, .size = SAMPLE + WAVE};
}

// Both fill `heard`, and return how many frames came before the end.
static int play_music(AssetContent file, StreamSettings settings) {
  const char *problem;
  SoundReader *reader = sound_reader_open(&file, &problem);
  if (!reader) fail_msg("%s", problem);
  SoundStream *stream = sound_stream_create(reader, settings);
  int count = sound_stream_read(stream, heard, PLAYED_FRAMES);
  sound_stream_destroy(stream);
  return count;
}

static int play_sound(AssetContent file, bool loops) {
  Clip clip;
  assert_null(clip_decode(&file, loops, &clip));
  Voices voices = {0};
  voices_play(&voices, &(AudioCommand){AUDIO_PLAY, 1, .volume = 1, .pitch = 1, .loop = loops}, &clip);
  memset(heard, 0, sizeof heard);
  voices_mix(&voices, 1, heard, PLAYED_FRAMES);
  int count = voices.all[0].clip ? PLAYED_FRAMES : clip.count;
  clip_free(&clip);
  return count;
}

static int steepest_step(int first, int end) {
  int steepest = 0;
  for (int i = first + 1; i < end; i++) steepest = MAX(steepest, abs(heard[i].left - heard[i - 1].left));
  return steepest;
}

// The root mean square of its difference from the tone, as a fraction of the peak.
static double error_from_tone(int end) {
  double sum = 0;
  for (int i = ONSET_FRAMES; i < end; i++)
    sum += pow(heard[i].left / (double)PEAK - cos(2 * PI * HERTZ * i / FRAMES_PER_SECOND), 2);
  return sqrt(sum / (end - ONSET_FRAMES));
}

static void assert_tone(const char *name, int count, int expected) {
  if (abs(count - expected) > 1) fail_msg("%s has %d frames", name, count);
  double error = error_from_tone(count - ONSET_FRAMES);
  if (error > 0.02) fail_msg("%s is %g from the tone", name, error);
}

// No step may be much steeper than those within the sound itself.
static void assert_smooth_loops(const char *name, AssetContent file) {
  static const double loop_starts[] = {0, 0.1, 0.18};
  int count = play_sound(file, false);
  double tone_step = PEAK * 2 * PI * HERTZ / FRAMES_PER_SECOND;
  // Resampling rings at the ends, but the noise of a lossy encoder there is part of the sound.
  int margin = strstr(name, ".opus") || strstr(name, ".mp3") ? FRAMES_PER_SECOND / 2000 : ONSET_FRAMES;
  double own_step = MAX(steepest_step(margin, count - margin), tone_step);
  for (size_t i = 0; i <= COUNT_OF(loop_starts); i++) {
    bool is_music = i < COUNT_OF(loop_starts);
    count = is_music ? play_music(file, (StreamSettings){.loops = true, .loop_start = loop_starts[i]})
                     : play_sound(file, true);
    assert_tone(name, count, PLAYED_FRAMES);
    double ratio = steepest_step(ONSET_FRAMES, count) / own_step;
    if (ratio > 1.05) fail_msg("%s has a step %g times its own, in way %zu", name, ratio, i);
  }
}

TEST(each_format_plays_once_as_a_sound_and_as_music) {
  for (size_t i = 0; i < COUNT_OF(tones); i++) {
    assert_tone(tones[i], play_sound(load(tones[i]), false), TONE_FRAMES);
    assert_tone(tones[i], play_music(load(tones[i]), (StreamSettings){0}), TONE_FRAMES);
  }
}

TEST(each_format_loops_in_time_and_with_no_click) {
  for (size_t i = 0; i < COUNT_OF(tones); i++) assert_smooth_loops(tones[i], load(tones[i]));
}

TEST(a_loop_of_one_cycle_keeps_its_pitch) {
  enum { DATA_SIZE = 74, CYCLE_BYTES = 2 * 8000 / HERTZ };
  AssetContent file = load("piped.wav");
  file.size = DATA_SIZE + 4 + CYCLE_BYTES; // it lasts 220.5 of the device's frames
  assert_smooth_loops("one cycle", file);
}

TEST(a_join_in_noise_is_left_alone) {
  FloatFrame noise[2 * JOIN_FRAMES], before[2 * JOIN_FRAMES];
  for (size_t i = 0; i < COUNT_OF(noise); i++)
    noise[i] = before[i] = (FloatFrame){{(float)(hash_u64(1, i) % 1000) / 1000, 0}};
  loop_join_smooth(noise + JOIN_FRAMES);
  assert_memory_equal(noise, before, sizeof noise);
}

TEST(a_piped_wav_may_state_any_placeholder) {
  enum { FILE_SIZE = 4, DATA_SIZE = 74 };
  static const uint32_t sizes[][2] = {{0, 0}, {70, 0}, {0x7ffff024, 0x7ffff000}, {0x80000024, 0x80000000}};
  for (size_t i = 0; i < COUNT_OF(sizes); i++) {
    AssetContent file = load("piped.wav");
    little_endian_put((uint8_t *)bytes + FILE_SIZE, 4, sizes[i][0]);
    little_endian_put((uint8_t *)bytes + DATA_SIZE, 4, sizes[i][1]);
    assert_tone("piped.wav", play_sound(file, false), TONE_FRAMES);
  }
}

TEST(an_mp3_with_no_stated_length_plays_whole) {
  enum { MP3_FRAME = 1152 };
  assert_in_range(play_sound(load("piped.mp3"), false), TONE_FRAMES + MP3_FRAME, TONE_FRAMES + 2 * MP3_FRAME);
}

TEST(the_centre_of_surround_sound_goes_to_both_sides) {
  int count = play_sound(load("centre.ogg"), false);
  assert_true(steepest_step(ONSET_FRAMES, count) > 50);
  for (int i = 0; i < count; i++) assert_near(heard[i].left, heard[i].right, 2);
}

TEST(a_chained_ogg_plays_every_link) {
  AssetContent file = load("tone.ogg");
  memcpy(bytes + file.size, bytes, file.size);
  file.size *= 2;
  assert_tone("the chain", play_sound(file, false), 2 * TONE_FRAMES);
  assert_tone("the chain", play_music(file, (StreamSettings){.loops = true, .loop_start = 0.3}), PLAYED_FRAMES);
}

TEST(a_jump_back_from_the_end_lands_on_the_exact_frame) {
  enum { LENGTH = 16000 * 33 / 10, STRIDE = 1999 };
  static FloatFrame whole[LENGTH], rest[LENGTH];
  static const char *const sweeps[] = {"sweep.ogg", "sweep.opus"};
  for (size_t i = 0; i < COUNT_OF(sweeps); i++) {
    AssetContent file = load(sweeps[i]);
    SoundReader *reader = sound_reader_open(&file, &(const char *){NULL});
    int count = sound_reader_read(reader, whole, LENGTH);
    assert_in_range(count, LENGTH - STRIDE, LENGTH);
    for (int frame = 0; frame < count; frame += STRIDE) {
      sound_reader_seek(reader, frame);
      assert_int_equal(sound_reader_read(reader, rest, count - frame), count - frame);
      for (int j = 0; j < MIN(count - frame, 100); j++) assert_near(rest[j].sides[0], whole[frame + j].sides[0], 0.01);
    }
    sound_reader_close(reader);
  }
}

TEST(a_module_plays_and_loops) {
  enum { SONG_FRAMES = FRAMES_PER_SECOND * 24 / 100 };
  assert_int_equal(play_sound(make_module(), false), SONG_FRAMES);
  assert_int_equal(play_music(make_module(), (StreamSettings){0}), SONG_FRAMES);
  int own_step = steepest_step(0, SONG_FRAMES), rises = 0;
  for (int i = 1; i < SONG_FRAMES; i++) rises += heard[i - 1].left <= 0 && heard[i].left > 0;
  assert_near(rises / 0.24, 8287.0 / 32, 5); // the Amiga plays that note at 8287 samples a second
  for (int is_music = 0; is_music < 2; is_music++) {
    int count = is_music ? play_music(make_module(), (StreamSettings){.loops = true}) : play_sound(make_module(), true);
    assert_int_equal(count, PLAYED_FRAMES);
    assert_in_range(steepest_step(SONG_FRAMES / 2, count), own_step / 2, own_step);
  }
}

TEST(a_file_that_is_cut_short_is_refused) {
  for (size_t i = 0; i < COUNT_OF(tones); i++) {
    AssetContent file = load(tones[i]);
    if (strncmp(tones[i], "piped", strlen("piped")) == 0) continue;
    for (size_t whole = file.size, fifths = 1; fifths < 5; fifths++) {
      file.size = whole * fifths / 5;
      const char *problem = check_sound(&file);
      if (!problem || !strstr(problem, "damaged"))
        fail_msg("%s, cut to %zu bytes: %s", tones[i], file.size, problem ? problem : "accepted");
    }
  }
}

// The sanitizers judge the headers that are read here, and not by a library.
TEST(random_damage_is_refused_or_played) {
  enum { ROUNDS = 100, HEADER = 128 };
  uint64_t seed = 0;
  int refused = 0, played = 0;
  for (size_t i = 0; i < ROUNDS * (COUNT_OF(tones) + 1); i++) {
    size_t kind = i / ROUNDS;
    AssetContent file = kind < COUNT_OF(tones) ? load(tones[kind]) : make_module();
    for (int changes = 0; changes < 3; changes++) {
      seed = hash_u64(seed, i);
      bytes[(seed >> 8) % (i % 2 ? HEADER : file.size)] = (char)seed;
    }
    file.bytes = heap_copy(bytes, file.size);
    SoundReader *reader = sound_reader_open(&file, &(const char *){NULL});
    free(file.bytes);
    refused += !reader;
    if (!reader) continue;
    SoundStream *stream = sound_stream_create(reader, (StreamSettings){.loops = true, .loop_start = 0.19});
    played += sound_stream_read(stream, heard, TONE_FRAMES + 1000) > 0;
    sound_stream_destroy(stream);
  }
  assert_true(refused > ROUNDS && played > ROUNDS);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_format_plays_once_as_a_sound_and_as_music),
      cmocka_unit_test(each_format_loops_in_time_and_with_no_click),
      cmocka_unit_test(a_loop_of_one_cycle_keeps_its_pitch),
      cmocka_unit_test(a_join_in_noise_is_left_alone),
      cmocka_unit_test(a_piped_wav_may_state_any_placeholder),
      cmocka_unit_test(an_mp3_with_no_stated_length_plays_whole),
      cmocka_unit_test(the_centre_of_surround_sound_goes_to_both_sides),
      cmocka_unit_test(a_chained_ogg_plays_every_link),
      cmocka_unit_test(a_jump_back_from_the_end_lands_on_the_exact_frame),
      cmocka_unit_test(a_module_plays_and_loops),
      cmocka_unit_test(a_file_that_is_cut_short_is_refused),
      cmocka_unit_test(random_damage_is_refused_or_played),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
