// Elementary functions built from + - * / and sqrt alone, so that they give the same bits on every system. The C
// library's do not. Special values behave as in C.
#pragma once

void portable_sincos(double angle, double *sine, double *cosine);
double portable_sin(double angle);
double portable_cos(double angle);
double portable_tan(double angle);
double portable_asin(double x);
double portable_acos(double x);
double portable_atan2(double y, double x);
double portable_exp(double x);
double portable_log(double x);
double portable_log_base(double x, double base);
double portable_pow(double base, double exponent);
