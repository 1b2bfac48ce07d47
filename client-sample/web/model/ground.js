// The map's cells, filled in as their chunks arrive.

export const OPEN = 0;
export const WALL = 1;
export const WATER = 2;
export const OFF_MAP = -1;

export class Ground {
    /** @param {number} columns @param {number} rows @param {number} cellSize In metres. */
    constructor(columns, rows, cellSize) {
        this.columns = columns;
        this.rows = rows;
        this.cellSize = cellSize;
        this.width = columns * cellSize;
        this.height = rows * cellSize;
        this.cells = new Uint8Array(columns * rows);
        this.received = 0;
    }

    get isWhole() {
        return this.received > 0 && this.received >= this.cells.length;
    }

    /** @param {{first?: number, runs?: number[]}} chunk */
    addChunk({ first, runs }) {
        let cell = first ?? 0;
        for (const run of runs ?? []) {
            const length = Math.floor(run / 4);
            this.cells.fill(run % 4, cell, cell + length);
            cell += length;
        }
        this.received = cell;
    }

    /** @param {number} column @param {number} row */
    at(column, row) {
        const isOnMap = column >= 0 && row >= 0 && column < this.columns && row < this.rows;
        return isOnMap ? this.cells[row * this.columns + column] : OFF_MAP;
    }

    /** The column of an x, or the row of a y. @param {number} metres */
    cellOf(metres) {
        return Math.floor(metres / this.cellSize);
    }
}
