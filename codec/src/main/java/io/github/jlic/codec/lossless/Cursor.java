package io.github.jlic.codec.lossless;

/** The indexes of a pixel and of its coded neighbours, by compass. Nearer ones stand in for those outside the tile. */
final class Cursor {
    private final int width;

    int here;
    int w;
    int n;
    int nw;
    int ne;
    int ww;
    int nn;

    Cursor(int width) {
        this.width = width;
    }

    void moveTo(int x, int y) {
        here = 1 + y * width + x;
        w = x > 0 || y == 0 ? here - 1 : here - width;
        n = y > 0 ? here - width : w;
        nw = y > 0 && x > 0 ? n - 1 : n;
        ne = y > 0 && x < width - 1 ? n + 1 : n;
        ww = x > 1 ? w - 1 : w;
        nn = y > 1 ? n - width : n;
    }
}
