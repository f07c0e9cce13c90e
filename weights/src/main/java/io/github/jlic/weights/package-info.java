/** The models that ship with jlic. A released one stays for good, since files need it. Internal. */
@NullMarked
package io.github.jlic.weights;

import org.jspecify.annotations.NullMarked;
