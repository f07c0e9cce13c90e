/** The Java engine: a backend for lapped models that needs no native library. */
@NullMarked
package io.github.jlic.kernels;

import org.jspecify.annotations.NullMarked;
