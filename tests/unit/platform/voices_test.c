#include "unit.h"
#include "voices.h"

static const StereoFrame level = {100, -100};
static const Clip steady = {&level, 1, 0};

static StereoFrame next_frame(Voices *voices) {
  StereoFrame frame = {0};
  voices_mix(voices, 1, &frame, 1);
  return frame;
}

static void play(Voices *voices, uint64_t id, double volume, bool loop) {
  voices_play(voices, &(AudioCommand){AUDIO_PLAY, id, .volume = volume, .pitch = 1, .loop = loop}, &steady);
}

TEST(a_flood_of_sounds_takes_no_voice_from_a_loop) {
  Voices voices = {0};
  play(&voices, 1, 1, true);
  for (uint64_t id = 2; id < 1000; id++) play(&voices, id, 0, false);
  play(&voices, 1000, 0.5, false);
  assert_int_equal(next_frame(&voices).left, 150);
  assert_int_equal(next_frame(&voices).right, -100);
}

TEST(a_loud_sum_is_clipped_instead_of_wrapping) {
  Voices voices = {0};
  play(&voices, 1, 1, false);
  StereoFrame music = {INT16_MAX - 1, INT16_MIN + 1};
  voices_mix(&voices, 1, &music, 1);
  assert_true(music.left == INT16_MAX && music.right == INT16_MIN);
}

TEST(stopping_fades_what_has_been_heard) {
  Voices voices = {0};
  play(&voices, 1, 1, true);
  int previous = next_frame(&voices).left;
  play(&voices, 2, 1, true);
  voices_end_scene(&voices);
  for (int i = 0; i < 300; i++) {
    int sample = next_frame(&voices).left;
    assert_in_range(previous - sample, 0, 1);
    previous = sample;
  }
  assert_int_equal(previous, 0);
}

TEST(an_empty_clip_ends_even_if_it_loops) {
  Voices voices = {0};
  Clip empty = {0};
  voices_play(&voices, &(AudioCommand){AUDIO_PLAY, 1, .volume = 1, .pitch = 1, .loop = true}, &empty);
  assert_int_equal(next_frame(&voices).left, 0);
  assert_null(voices.all[0].clip);
}

TEST(a_fade_takes_its_time_both_ways) {
  Voices voices = {0};
  voices_play(&voices, &(AudioCommand){AUDIO_PLAY, 1, .volume = 1, .pitch = 1, .fade = 1, .loop = true}, &steady);
  for (int i = 0; i <= FRAMES_PER_SECOND; i++)
    assert_near(next_frame(&voices).left, 100.0 * i / FRAMES_PER_SECOND, 1.001);
  voices_stop(&voices, 1, 0.5);
  for (int i = FRAMES_PER_SECOND / 2; i >= 0; i--)
    assert_near(next_frame(&voices).left, 200.0 * i / FRAMES_PER_SECOND, 1.001);
  assert_null(voices.all[0].clip);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_flood_of_sounds_takes_no_voice_from_a_loop),
      cmocka_unit_test(a_loud_sum_is_clipped_instead_of_wrapping),
      cmocka_unit_test(stopping_fades_what_has_been_heard),
      cmocka_unit_test(a_fade_takes_its_time_both_ways),
      cmocka_unit_test(an_empty_clip_ends_even_if_it_loops),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
