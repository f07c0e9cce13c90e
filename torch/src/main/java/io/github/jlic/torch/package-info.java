/** The backend on DJL and PyTorch, and the only code that touches them. It uses only those parts of DJL that keep gradients and memory right. */
@NullMarked
package io.github.jlic.torch;

import org.jspecify.annotations.NullMarked;
