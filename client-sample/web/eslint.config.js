// Paths are from the repository's root, where `npm run lint` runs eslint so as to reach the tests.
import js from '@eslint/js';
import globals from 'globals';

// These also run under Node, so they may use only what it shares with browsers.
const PORTABLE = ['client-sample/web/net/*.js', 'client-sample/web/model/*.js'];

export default [
    js.configs.recommended,
    {
        rules: {
            'eqeqeq': 'error',
            'max-len': ['error', { code: 100 }],
            'no-shadow': 'error',
            'no-var': 'error',
            'prefer-const': 'error',
            'no-restricted-properties': [
                'error',
                ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => (
                    { property, message: 'What users type must stay text.' })),
            ],
        },
    },
    { files: PORTABLE, languageOptions: { globals: globals['shared-node-browser'] } },
    {
        files: ['client-sample/web/**/*.js'],
        ignores: PORTABLE,
        languageOptions: { globals: globals.browser },
    },
    { files: ['tests/e2e/browser/node/*.mjs'], languageOptions: { globals: globals.node } },
];
